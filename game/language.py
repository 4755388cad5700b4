"""The player's language. Every sentence that a player reads passes through `tr` or `trn`."""


def tr(message: str, /, **values: object) -> str:
    """The message in the player's language, with its `{places}` filled in."""
    return message.format(**values) if values else message


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, for a message that depends on the number `{n}`."""
    return (one if n == 1 else many).format(n=n, **values)


def later(message: str) -> str:
    """Marks a message in a table for translators. Pass it to `tr` where it is shown."""
    return message

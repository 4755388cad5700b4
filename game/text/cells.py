"""Text for a CSV file."""


def inert(text: str) -> str:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@\t\r")) else text

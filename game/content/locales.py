"""The languages that the player reads, and the nearest to them that the game has."""

import locale
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

_NEAR = 20  # in CLDR's measure: Nynorsk to Bokmål, but not Ukrainian to Russian
_SCRIPTS = {"latin": "_latn", "cyrillic": "_cyrl"}  # as gettext writes them, after an @


def as_code(name: str) -> str:
    return name.lower().replace("-", "_")


def spelt(code: str) -> str:
    """As translators' tools do: pt_BR, zh_Hans, sr@latin."""
    name, at, modifier = code.partition("@")
    language, *parts = name.split("_")
    return "_".join([language, *(part.title() if len(part) == 4 else part.upper() for part in parts)]) + at + modifier


def of_the_system() -> list[str]:
    """The best first. It is the display language, whatever the formats of dates and numbers are."""
    asked = [os.environ.get(name, "") for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    names = [*os.environ.get("LANGUAGE", "").split(":"), next(filter(None, asked), "")]
    if sys.platform == "win32":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return [as_code(name) for name in names if name.partition(".")[0] not in ("", "C", "POSIX")]


def nearest(code: str, known: Sequence[str]) -> str | None:
    if code in known:
        return code
    wanted, tags = _tag(code), {_tag(one): one for one in reversed(known)}
    language = wanted.partition("_")[0]
    if [tag for tag in tags if tag.partition("_")[0] == language] == [language]:
        return tags[language]
    import langcodes  # Most launches can do without it.

    distances = {}
    for tag, one in tags.items():
        with suppress(ValueError):  # A file may have any name.
            distances[one] = langcodes.tag_distance(wanted, tag)
    near = [one for one in known if distances.get(one, _NEAR + 1) <= _NEAR]
    return min(near, key=distances.__getitem__, default=tags.get(language))


def _tag(code: str) -> str:
    """Without an encoding, and with a script where it belongs."""
    name, _, modifier = code.partition("@")
    language, bar, region = name.partition(".")[0].partition("_")
    return language + _SCRIPTS.get(modifier, "") + bar + region

"""The player's language. Every sentence that a player reads passes through `tr` or `trn`.

A message has `{places}`, which a translation may reorder. It may also ask for a form, as in `{victim:acc}`: that is the
victim's own translation under the gettext context "acc". A phrase passes the form on to its own places.
"""

import gettext
import re
from collections.abc import Mapping
from functools import cache
from numbers import Integral, Real
from typing import NamedTuple

PLACE = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
FORM = re.compile(r"[a-z]{2,20}")
_LOWER = "lower"


class Translation(NamedTuple):
    texts: tuple[str, ...]  # one for each plural form; an empty one stays English
    rule: str  # that chooses among them, as gettext writes it

    def for_count(self, count: int) -> str:
        try:
            return self.texts[plural_rule(self.rule)(count)]
        except (ArithmeticError, IndexError):  # A mod's rule cannot be tried beforehand on every number.
            return self.texts[-1]


Catalogue = Mapping[tuple[str, str], Translation]  # by the context and the English

_spoken: Catalogue = {}
plural_rule = cache(gettext.c2py)


def speak(catalogue: Catalogue) -> None:
    """From now on, and on every thread. An empty one is English."""
    global _spoken
    _spoken = catalogue


def spoken() -> Catalogue:
    return _spoken


class _Words(str):
    """A translated text that remembers its message, so that a sentence can take it in another form."""

    one: str
    many: str
    values: Mapping[str, object]

    def __format__(self, form: str) -> str:
        if FORM.fullmatch(form):
            return _worded(self.one, self.many, self.values, form)
        return super().__format__(form)


def tr(message: str, /, **values: object) -> str:
    """The message in the player's language, with its places filled in. A place with no value stays as it is."""
    return _words(message, "", values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, for a message that depends on the number `{n}`."""
    return _words(one, many, {"n": n, **values})


def later(message: str) -> str:
    """Marks a message in a table for translators. Pass it to `tr` where it is shown."""
    return message


def grouped(number: float | Real, spec: str = ",") -> str:
    return format(number, spec).replace(",", tr("1,000")[1:-3])


def _words(one: str, many: str, values: Mapping[str, object]) -> _Words:
    words = _Words(_worded(one, many, values, ""))
    words.one, words.many, words.values = one, many, values
    return words


def _worded(one: str, many: str, values: Mapping[str, object], form: str) -> str:
    count = int(n) if many and isinstance(n := values["n"], Integral) else None
    text = ""
    if found := _spoken.get((form, one)) or _spoken.get(("", one)):
        text = found.texts[0] if count is None else found.for_count(count)
    text = text or (one if count in (None, 1) else many)
    if not values:
        return text
    return PLACE.sub(lambda place: _shown(values[place[1]], place[2], form) if place[1] in values else place[0], text)


def _shown(value: object, spec: str | None, inherited: str) -> str:
    if spec and not FORM.fullmatch(spec):
        return grouped(value, spec) if isinstance(value, Real) else format(value, spec)
    text = (
        format(value, inherited if spec in (None, _LOWER) else spec or "") if isinstance(value, _Words) else str(value)
    )
    return text.lower() if spec == _LOWER else text

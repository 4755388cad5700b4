"""A mod's `languages/CODE.po`, and the choice of the language that the game speaks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from game.content import locales
from game.content.po_syntax import Entry, entries_of
from game.errors import InputError, unknown
from game.language import FORM, PLACE, Catalogue, Translation, later, plural_rule

ENGLISH = "en"
OWN_NAME = later("English")  # Each language translates this as its own name.
MAX_BYTES = 2**20
_NUMBERS_TRIED = 200
_BRACES = re.compile("[{}\uff5b\uff5d]")


class Plurals(NamedTuple):
    forms: int
    rule: str

    @classmethod
    def usual_in(cls, code: str) -> "Plurals":
        from babel.messages.plurals import DEFAULT_PLURAL, PLURALS  # Only a file with no rule needs it.

        return cls(*PLURALS.get(code) or PLURALS.get(re.split("[_@]", code)[0], DEFAULT_PLURAL))

    @classmethod
    def stated_in(cls, entries: Iterable[Entry]) -> "Plurals | None":
        """None if the header has no rule that works."""
        header = next((one.texts[0] for one in entries if one.english == ("",) and not one.is_obsolete), "")
        if stated := re.search(r"nplurals\s*=\s*([1-9][0-9]?)\s*;\s*plural\s*=([^;\n]+)", header):
            with suppress(ValueError, ArithmeticError):
                if min(map(plural_rule(stated[2].strip()), range(_NUMBERS_TRIED))) >= 0:
                    return cls(int(stated[1]), stated[2].strip())
        return None


class _Reading(NamedTuple):
    catalogue: dict[tuple[str, str], Translation]
    problems: list[str]
    doubts: list[str]


class PoFile:
    """It is parsed only once it is wanted, so that a language costs nothing to those who do not speak it."""

    def __init__(self, code: str, data: bytes, file: str = "") -> None:
        self.code, self.data, self.file = code, data, file

    @property
    def catalogue(self) -> Catalogue:
        return self._read.catalogue

    @property
    def problems(self) -> list[str]:
        """A bad entry spoils only itself."""
        return self._read.problems

    @property
    def doubts(self) -> list[str]:
        return self._read.doubts

    @cached_property
    def _read(self) -> _Reading:
        if len(self.data) > MAX_BYTES:
            return _Reading({}, ["it is larger than the limit of 1 MiB"], [])
        reading = _Reading({}, [], [])
        try:
            entries = entries_of(self.data, reading.problems)
        except InputError as error:
            return _Reading({}, list(error.problems), [])
        done = [one for one in entries if one.english[0] and any(one.texts) and not (one.is_fuzzy or one.is_obsolete)]
        stated = Plurals.stated_in(entries)
        plurals = stated or Plurals.usual_in(self.code)
        if not stated and any(one.english[1:] for one in done):
            reading.doubts.append(f"Plural-Forms: the header has no rule that works, so it is taken as {plurals.rule}")
        for entry in done:
            _take_in(entry, plurals, reading)
        return reading


def _take_in(entry: Entry, plurals: Plurals, reading: _Reading) -> None:
    english, texts, line = entry.english, entry.texts, f"line {entry.lines.start}"
    if faults := list(_faults(english, texts)):
        reading.problems.extend(f"{line}: {fault}" for fault in faults)
    elif any(map(_has_stray_braces, texts)) and not any(map(_has_stray_braces, english)):
        reading.doubts.append(
            f"{line}: the English is used, as a place is mistyped; write it as {{name}}, with no spaces"
        )
    else:
        texts += ("",) * (plurals.forms - len(texts) if english[1:] else 0)
        if "" in texts:
            reading.doubts.append(f"{line}: msgstr[{texts.index('')}] is empty, so its numbers get the English")
        reading.catalogue[entry.context or "", english[0]] = Translation(texts, plurals.rule)


def _has_stray_braces(text: str) -> bool:
    return bool(_BRACES.search(PLACE.sub("", text)))


def _faults(english: tuple[str, ...], texts: tuple[str, ...]) -> Iterator[str]:
    known = {place for text in english for place in PLACE.findall(text)} | ({("n", "")} if english[1:] else set())
    names = sorted({name for name, _ in known})
    for name, spec in dict.fromkeys(place for text in texts for place in PLACE.findall(text)):
        if name not in names:
            yield unknown("place", name, names) if names else f"the English has no place {{{name}}}"
        elif spec and (name, spec) not in known and not FORM.fullmatch(spec):
            yield f'{{{name}:{spec}}}: a form is 2 to 20 small letters, such as "acc"'


def codes(files: Iterable[PoFile]) -> list[str]:
    return list(dict.fromkeys([ENGLISH, *(file.code for file in files)]))


def chosen(files: Iterable[PoFile], asked: str | None, setting: str) -> str:
    """The option, else the setting, else the system's language. Only an option that no mod provides is an error."""
    known = codes(files)
    for code in map(locales.as_code, [asked] if asked is not None else [setting, *locales.of_the_system(), ENGLISH]):
        if code and (found := locales.nearest(code, known)):
            return found
    raise InputError(f"--language: {unknown('language', asked, known)}")


def catalogue_for(files: list[PoFile], code: str) -> Catalogue:
    """Later mods win, and `pt_br` wins over `pt`."""
    wanted = dict.fromkeys([code.partition("_")[0], code])
    parts: list[Mapping[tuple[str, str], Translation]] = [f.catalogue for one in wanted for f in files if f.code == one]
    return {key: translation for part in parts for key, translation in part.items()}


def name_of(files: list[PoFile], code: str) -> str:
    own = [file.catalogue.get(("", OWN_NAME)) for file in files if file.code == code]
    return next((one.texts[0] for one in reversed(own) if one), OWN_NAME if code == ENGLISH else code)

"""A mod's `languages/CODE.po`, and the choice of the language that the game speaks."""

import io
import locale
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from game.content.tables import decode_text
from game.errors import InputError, unknown
from game.language import FORM, PLACE, Catalogue, Translation, later, plural_rule

ENGLISH = "en"
OWN_NAME = later("English")  # Each language translates this as its own name.
MAX_BYTES = 2**20
_NUMBERS_TRIED = 200


class PoFile:
    """It is parsed only once it is wanted, so that a language costs nothing to those who do not speak it."""

    def __init__(self, code: str, data: bytes) -> None:
        self.code, self.data = code, data

    @property
    def catalogue(self) -> Catalogue:
        return self._read[0]

    @property
    def problems(self) -> list[str]:
        """A bad entry spoils only itself."""
        return self._read[1]

    @cached_property
    def _read(self) -> tuple[Catalogue, list[str]]:
        from babel.messages.pofile import PoFileError, read_po

        if len(self.data) > MAX_BYTES:
            return {}, ["it is larger than the limit of 1 MiB"]
        try:
            lines = io.StringIO(decode_text(self.data), newline=None)
            entries = read_po(lines, locale=self.code, abort_invalid=True)
            if min(map(plural_rule(entries.plural_expr), range(_NUMBERS_TRIED))) < 0:
                return {}, ["Plural-Forms: it gives a form below 0"]
        except InputError as error:
            return {}, list(error.problems)
        except PoFileError as error:
            return {}, [f"line {error.lineno + 1}: {str(error).rpartition(' on ')[0]}"]
        except (ValueError, ArithmeticError, LookupError) as error:
            return {}, [f"it cannot be read as a gettext catalogue: {str(error).splitlines()[0]}"]
        catalogue, problems = {}, list[str]()
        for entry in entries:
            english, texts = (_all(part) for part in (entry.id, entry.string or ""))
            if entry.id and all(texts) and not entry.fuzzy:
                faults = [f"line {entry.lineno}: {fault}" for fault in _faults(english, texts)]
                problems += faults
                if not faults:
                    catalogue[entry.context or "", english[0]] = Translation(texts, entries.plural_expr)
        return catalogue, problems


def _all(texts: str | Iterable[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _faults(english: tuple[str, ...], texts: tuple[str, ...]) -> Iterator[str]:
    known = {place for text in english for place in PLACE.findall(text)} | ({("n", "")} if english[1:] else set())
    names = sorted({name for name, _ in known})
    for name, spec in dict.fromkeys(place for text in texts for place in PLACE.findall(text)):
        if name not in names:
            yield unknown("place", name, names) if names else f"the English has no place {{{name}}}"
        elif spec and (name, spec) not in known and not FORM.fullmatch(spec):
            yield f'{{{name}:{spec}}}: a form is 2 to 20 small letters, such as "acc"'


def as_code(name: str) -> str:
    return name.lower().replace("-", "_")


def codes(files: Iterable[PoFile]) -> list[str]:
    return list(dict.fromkeys([ENGLISH, *(file.code for file in files)]))


def chosen(files: Iterable[PoFile], asked: str | None, setting: str) -> str:
    """The option, else the setting, else the system's language. Only an option that no mod provides is an error."""
    known = codes(files)
    for code in map(as_code, [asked] if asked is not None else [setting, _system_language(), ENGLISH]):
        if found := next((one for one in (code, code.partition("_")[0]) if one in known), None):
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


def _system_language() -> str:
    # The only call that reads it on Windows too. Python has withdrawn its plan to remove it, but some versions warn.
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        return locale.getdefaultlocale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))[0] or ""
    return ""

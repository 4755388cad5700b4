"""The grammar of a gettext catalogue, as GNU `msgfmt` reads it.

Babel and polib each refuse files that it accepts, and read `"Meer` with no closing quote as "Mee".
"""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from game.errors import InputError

CHARSET = re.compile(r'(?m)^[^#\n]*Content-Type:[^"\n]*charset=([\w-]+)')
_TOKEN = re.compile(
    r"""(?P<obsolete>\#~(?!\|))
    |(?P<comment>\#.*)
    |(?P<keyword>msgstr\s*\[\s*[0-9]{1,3}\s*\]|(?:msgctxt|msgid_plural|msgid|msgstr|domain)\b)
    |"(?P<string>(?:[^"\\\n]|\\[\s\S])*+)"
    |(?P<unclosed>".*)
    |(?P<stray>[^\s"]+)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]+)+)|\\([\s\S])")
_LETTERS = dict(zip('ntbrfva\\"', '\n\t\b\r\f\v\a\\"', strict=True)) | {"\n": ""}


class Entry(NamedTuple):
    lines: range  # counted from 1, with its comments left out
    context: str | None
    english: tuple[str, ...]  # with its plural, if it has one
    texts: tuple[str, ...]
    is_fuzzy: bool
    is_obsolete: bool


@dataclass
class _Draft:
    first: int = 0
    last: int = 0
    fields: list[tuple[str, list[str]]] = field(default_factory=list)  # each keyword, and its strings
    fault: str = ""
    is_fuzzy: bool = False
    is_obsolete: bool = False

    def spoil(self, line: int, why: str) -> None:
        self.fault = self.fault or f"line {line}: {why}"


def charset_of(data: bytes) -> str:
    """The one that its header names. A template names none."""
    if named := CHARSET.search(data[:8192].decode("latin-1")):
        with suppress(LookupError, ValueError):
            if "msgid".encode(named[1]) == b"msgid" and codecs.lookup(named[1]).name != "ascii":
                return codecs.lookup(named[1]).name
    return "utf-8"


def text_of(data: bytes) -> str:
    charset = charset_of(data)
    try:
        return data.removeprefix(codecs.BOM_UTF8).decode(charset)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"line {line}: this is not {charset.upper()} text; save the file as UTF-8") from None


def entries_of(data: bytes, problems: list[str]) -> list[Entry]:
    """A faulty entry is left out, and adds to `problems`."""
    found: dict[tuple[str | None, str], Entry] = {}
    for draft in _drafts(re.sub(r"\r\n?", "\n", text_of(data)), charset_of(data)):
        if entry := _finished(draft):
            twin = found.setdefault(key := (entry.context, entry.english[0]), entry)
            if twin is not entry:
                draft.spoil(draft.first, f"this message is also on line {twin.lines.start}")
                found[key] = entry if twin.is_obsolete else twin
        if draft.fault:
            problems.append(draft.fault)
    return list(found.values())


def _drafts(text: str, charset: str) -> Iterator[_Draft]:
    draft, line, place, obsolete_line = _Draft(), 1, 0, 0
    for token in _TOKEN.finditer(text):
        kind, word = token.lastgroup, token[0]
        line, place = line + text.count("\n", place, token.start()), token.start()
        if kind == "obsolete":
            obsolete_line = line
            continue
        has_only_context = [keyword for keyword, _ in draft.fields] == ["msgctxt"]
        begins = kind == "comment" or word in ("msgctxt", "domain") or (word == "msgid" and not has_only_context)
        if begins and draft.first:
            yield draft
            draft = _Draft()
        if kind == "comment":
            draft.is_fuzzy |= word.startswith(("#,", "#!")) and "fuzzy" in re.split(r"[\s,]+", word[2:])
            continue
        draft.first, draft.last = draft.first or line, line
        draft.is_obsolete |= obsolete_line == line
        if kind == "keyword":
            draft.fields.append(("".join(word.split()), []))
        elif kind == "string" and draft.fields:
            draft.fields[-1][1].append(_unescaped(token["string"], charset, draft, line))
        elif kind == "unclosed":
            draft.spoil(line, "the closing quote is missing")
        else:
            draft.spoil(line, f'{word[:30]} is out of place; text goes in quotes after a keyword, with \\" for a quote')
    if draft.first:
        yield draft


def _unescaped(string: str, charset: str, draft: _Draft, line: int) -> str:
    def meaning(escape: re.Match[str]) -> str:
        if escape[1]:
            codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[1].split("\\")[1:])
            return bytes(code % 256 for code in codes).decode(charset, "replace")
        if escape[2] not in _LETTERS:
            draft.spoil(line, f"{escape[0]} means nothing; write a backslash as \\\\")
        return _LETTERS.get(escape[2], "")

    return _ESCAPE.sub(meaning, string)


def _finished(draft: _Draft) -> Entry | None:
    keywords = [keyword for keyword, _ in draft.fields]
    if draft.fault or keywords == ["domain"]:
        return None
    values = [unicodedata.normalize("NFC", "".join(strings)) for _, strings in draft.fields]
    context = None
    if keywords[0] == "msgctxt":
        context, keywords, values = values[0], keywords[1:], values[1:]
    ids = 2 if "msgid_plural" in keywords else 1
    forms = [f"msgstr[{number}]" for number in range(max(1, len(keywords) - 2))]
    expected = ["msgid", "msgid_plural", *forms] if ids == 2 else ["msgid", "msgstr"]
    if keywords != expected:
        draft.spoil(draft.first, f"this entry should have {', '.join(expected[:8])}, in that order")
    elif bare := [keyword for keyword, strings in draft.fields if not strings]:
        draft.spoil(draft.first, f"{bare[0]} needs text in quotes")
    elif values[0] and values[ids] and not (draft.is_fuzzy or draft.is_obsolete) and not _end_alike(values):
        draft.spoil(draft.first, "the message and its translation must both begin, and both end, with \\n or without")
    if draft.fault:
        return None
    lines = range(draft.first, draft.last + 1)
    return Entry(lines, context, tuple(values[:ids]), tuple(values[ids:]), draft.is_fuzzy, draft.is_obsolete)


def _end_alike(texts: list[str]) -> bool:
    return len({(text.startswith("\n"), text.endswith("\n")) for text in texts}) == 1

"""The file that a translator starts from: a mod's texts, and the game's own for a new language."""

import re
from collections.abc import Iterable, Iterator

from game.content.languages import Plurals
from game.content.layers import name_from
from game.content.library import Library, base_game
from game.content.locales import spelt
from game.content.mod import Mod, Source
from game.content.po_syntax import CHARSET, charset_of, entries_of, text_of

Message = tuple[str, ...]  # with its plural, if it has one

_TEXT_KEYS = ("name", "short_name", "plural", "description", "hint", "chapter", "names")


def texts_of(mod: Mod) -> Iterator[Message]:
    """All that its tables give a player to read."""
    for name, item in mod.items.items():
        if isinstance(item, Source):
            if "/" in name and "name" not in item.table and (mod is base_game() or name not in base_game().items):
                yield (name_from(name.partition("/")[2]),)
            texts = [*_texts(item.table), *item.table.get("tips", {}).values()]
            yield from ((text,) for text in texts if text)


def _texts(value: object, is_text: bool = False) -> Iterator[str]:
    if isinstance(value, str) and is_text:
        yield value
    elif isinstance(value, list | tuple):
        yield from (text for part in value for text in _texts(part, is_text))
    elif isinstance(value, dict):
        yield from (text for key, part in value.items() for text in _texts(part, key in _TEXT_KEYS))


def lacking(library: Library, mod: Mod, code: str) -> list[Message]:
    """The game's messages and the mod's that no other mod has in that language."""
    shipped = (entry for file in base_game().under("languages").values() for entry in entries_of(file.data, []))
    wanted = [*(entry.english for entry in shipped if entry.english[0]), *texts_of(mod)]
    others = [one for other in library.mods if other is not mod for one in other.under("languages").values()]
    return [one for one in wanted if not any(("", one[0]) in file.catalogue for file in others if file.code == code)]


def with_messages(data: bytes, code: str, messages: Iterable[Message]) -> bytes:
    """A .po file with an empty entry for each message that it lacks. All that it had is kept, as it was written."""
    from babel.messages.pofile import escape

    entries, wanted = entries_of(data, []), {message[0]: message for message in messages}
    had = {entry.english[0]: entry for entry in entries if entry.context is None}
    plurals, lines = Plurals.stated_in(entries) or Plurals.usual_in(code), re.split(r"\r\n?|\n", text_of(data))
    for entry in (entry for english, entry in had.items() if entry.is_obsolete and english in wanted):
        _revive(lines, entry.lines)
    text = "\n".join(lines).rstrip()
    if charset_of(data) != "utf-8":  # The new messages may not fit in the old one.
        text = CHARSET.sub(lambda named: named[0].removesuffix(named[1]) + "UTF-8", text, count=1)
    parts = [text] if "" in had else [_header(code, plurals), text]
    for message in (message for english, message in wanted.items() if english not in had):
        keywords = [f"msgstr[{form}]" for form in range(plurals.forms)] if message[1:] else ["msgstr"]
        fields = [*zip(("msgid", "msgid_plural"), message, strict=False), *((keyword, "") for keyword in keywords)]
        parts.append("\n".join(f"{keyword} {escape(value)}" for keyword, value in fields))
    return ("\n\n".join(filter(None, parts)) + "\n").replace("\n", "\r\n" if b"\r\n" in data else "\n").encode()


def _revive(lines: list[str], entry: range) -> None:
    """gettext refuses a message that a file has both as obsolete and as new."""
    first = entry.start - 1
    while first and lines[first - 1].startswith("#~|"):
        first -= 1
    for index in range(first, entry.stop - 1):
        lines[index] = re.sub(r"^\s*#~ ?", "", lines[index].replace("#~|", "#|", 1))


def _header(code: str, plurals: Plurals) -> str:
    fields = {
        "Language": spelt(code),
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": f"nplurals={plurals.forms}; plural={plurals.rule};",
    }
    return "\n".join(['msgid ""', 'msgstr ""', *(f'"{key}: {value}\\n"' for key, value in fields.items())])

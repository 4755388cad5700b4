"""The file that a translator starts from: a mod's texts, and the game's own for a new language."""

import io
from collections.abc import Iterable, Iterator

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from game.content.layers import name_from
from game.content.library import Library, base_game
from game.content.mod import Mod, Source
from game.content.tables import decode_text

Message = tuple[str, ...]  # with its plural, if it has one

_TEXT_KEYS = ("name", "short_name", "plural", "description", "hint", "chapter")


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
        yield from (text for part in value for text in _texts(part))
    elif isinstance(value, dict):
        yield from (text for key, part in value.items() for text in _texts(part, key in _TEXT_KEYS))


def lacking(library: Library, mod: Mod, code: str) -> list[Message]:
    """The game's messages and the mod's that no other mod has in that language."""
    shipped = (entry.id for file in base_game().under("languages").values() for entry in _parsed(file.data, file.code))
    wanted = [*((one,) if isinstance(one, str) else tuple(one) for one in shipped if one), *texts_of(mod)]
    others = [one for other in library.mods if other is not mod for one in other.under("languages").values()]
    return [one for one in wanted if not any(("", one[0]) in file.catalogue for file in others if file.code == code)]


def with_messages(data: bytes, code: str, messages: Iterable[Message]) -> bytes:
    """A .po file with an empty entry for each message that it lacks. All that it had is kept."""
    entries = _parsed(data, code)
    for message in messages:
        if message[0] not in entries:
            entries.add(message if message[1:] else message[0])
    return written(entries)


def written(entries: Catalog) -> bytes:
    """With only the part of the header that matters, as Babel would fill the rest with made-up names and dates."""
    header = {
        "Language": entries.locale_identifier,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": entries.plural_forms,
    }
    lines = [
        entries.header_comment,
        'msgid ""',
        'msgstr ""',
        *(f'"{key}: {value}\\n"' for key, value in header.items()),
    ]
    for entry in entries:
        entry.flags.discard("python-brace-format")  # An editor would take a form for a mistake.
    file = io.BytesIO()
    write_po(file, entries, width=0, no_location=True, omit_header=True)
    return "\n".join([*filter(None, lines), "\n"]).encode() + file.getvalue().rstrip() + b"\n"


def _parsed(data: bytes, code: str) -> Catalog:
    entries = read_po(io.StringIO(decode_text(data), newline=None), locale=code)
    entries.charset, entries.locale = "utf-8", code
    if "FIRST AUTHOR" in entries.header_comment:  # Babel's own is a form with made-up names.
        entries.header_comment = ""
    return entries

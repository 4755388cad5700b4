"""Brings the shipped translations into step with the code and the data: `python -m tools.languages`.

New messages get empty entries, and those that are gone are dropped.
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from game import folders
from game.content import phrasebook
from game.content.library import base_game
from game.content.mod import read_mod
from game.content.phrasebook import Message
from game.language import PLACE

_ARGUMENTS = {"tr": 1, "later": 1, "trn": 2}


def _in_code() -> Iterator[Message]:
    for path in sorted((Path(folders.__file__).parent).rglob("*.py")):
        calls = [one for one in ast.walk(ast.parse(path.read_bytes())) if isinstance(one, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            texts = call.args[: _ARGUMENTS.get(getattr(call.func, "id", ""), 0)]
            if texts and all(isinstance(text, ast.Constant) for text in texts):
                yield tuple(text.value for text in texts)


def messages() -> dict[Path, list[Message]]:
    """Of each mod that ships. An example's name is read while it is off, so the base game has that."""
    examples = [read_mod(path) for path in sorted((folders.ASSETS / "examples").iterdir())]
    about = [(mod.manifest[key],) for mod in examples for key in ("name", "description")]
    base = [*_in_code(), *phrasebook.texts_of(base_game()), *about]
    found = {mod.path: [one for one in phrasebook.texts_of(mod) if one not in base] for mod in examples}
    return {
        path: list(filter(_has_words, dict.fromkeys(all))) for path, all in ({base_game().path: base} | found).items()
    }


def _has_words(message: Message) -> bool:
    return len(message) > 1 or any(letter.isalnum() for letter in PLACE.sub("", message[0]))


def written(entries: Catalog) -> bytes:
    """With only the part of the header that matters, as Babel would fill the rest with made-up names and dates."""
    header = {
        "Language": entries.locale_identifier,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": entries.plural_forms,
    }
    comment = "" if "FIRST AUTHOR" in entries.header_comment else entries.header_comment
    lines = [comment, 'msgid ""', 'msgstr ""', *(f'"{key}: {value}\\n"' for key, value in header.items())]
    for entry in entries:
        entry.flags.discard("python-brace-format")  # An editor would take a form for a mistake.
    file = io.BytesIO()
    write_po(file, entries, width=0, no_location=True, omit_header=True)
    return "\n".join([*filter(None, lines), "\n"]).encode() + file.getvalue().rstrip() + b"\n"


def refreshed(path: Path, wanted: list[Message]) -> bytes:
    with path.open("rb") as file:
        entries, known = read_po(file), {message[0] for message in wanted}
    for entry in list(entries)[1:]:
        if (entry.id[0] if entry.pluralizable else entry.id) not in known:
            entries.delete(entry.id, entry.context)
    return phrasebook.with_messages(written(entries), path.stem, wanted)


if __name__ == "__main__":
    for folder, wanted in messages().items():
        for path in folder.glob("languages/*.po"):
            path.write_bytes(refreshed(path, wanted))

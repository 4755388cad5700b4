"""`wildgrid mod translate`."""

import argparse
import re

from game import disk
from game.content import phrasebook
from game.content.languages import PoFile
from game.content.library import unmodded
from game.content.locales import as_code, spelt
from game.content.mod import read_mod
from game.errors import InputError, blaming


def run(options: argparse.Namespace) -> int:
    if not re.fullmatch(r"[A-Za-z]{2,3}([_-][A-Za-z0-9]{2,8}){0,2}(@[a-z]{2,12})?", options.code):
        raise InputError(f'"{options.code}" is not the code of a language, such as pl or pt_BR')
    if not options.path.is_dir():
        raise InputError(f"{options.path}: it is not a mod's folder")
    mod, code = read_mod(options.path), as_code(options.code)
    if mod.errors:  # Writing a file again would lose whatever of it could not be read.
        raise InputError(*mod.errors)
    there = (path for path in options.path.glob("*/*") if path.parent.name.lower() == "languages")
    path = next(
        (one for one in there if as_code(one.name) == f"{code}.po"), options.path / f"languages/{spelt(code)}.po"
    )
    with blaming(path):
        messages = phrasebook.lacking(unmodded(), mod, code)
        data = phrasebook.with_messages(path.read_bytes() if path.exists() else b"", code, messages)
        path.parent.mkdir(exist_ok=True)
        disk.write(path, data)
    done = PoFile(code, data).catalogue
    left = len({one for one in messages if ("", one[0]) not in done})
    print(f"{path}: {left} {'message is' if left == 1 else 'messages are'} left to translate")
    return 0

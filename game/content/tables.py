"""Reading TOML, and checking its tables key by key so that one pass finds every problem."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import inspect

from game.errors import MOST_PROBLEMS, InputError, unknown

Table = dict[str, Any]
MAX_TEXT_BYTES = 8 * 2**20
MOST_DOTS = 100
_CURLY = "\\u2018-\\u201f«»"
_STRINGS_AND_COMMENTS = re.compile(r'''(?s:""".*?"""|\'\'\'.*?\'\'\')|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|#.*''')


def decode_text(data: bytes) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise InputError("it is larger than the limit of 8 MiB")
    try:
        # Composed, since "ż" typed on a Mac may be two code points, and a glyph must be one.
        return unicodedata.normalize("NFC", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def parse_toml(data: bytes) -> Table:
    text = decode_text(data)
    # The memory that tomllib takes grows with the square of a dotted key's length.
    for line in _STRINGS_AND_COMMENTS.sub("", text).splitlines():
        if line.count(".") > MOST_DOTS:
            raise InputError(f"not valid TOML: a line has over {MOST_DOTS} dots outside quotes; a map needs quotes")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}{_advice(text, str(error))}") from None


def _advice(text: str, error: str) -> str:
    bare = _STRINGS_AND_COMMENTS.sub("", text)
    if re.search(f"[{_CURLY}]", bare) or re.search(f'= *"[^"\\n]{{0,999}}[{_CURLY}]\\r?$', text, re.MULTILINE):
        return '; it has curly quotes (“ ”), as word processors type them; use straight ones (")'
    if "\xa0" in bare:
        return "; it has a no-break space, as text from a web page may; type a plain space there"
    return '; text goes in quotes, as in like = "name"' if error.startswith("Invalid value") else ""


@cache
def keys_of(record: type[msgspec.Struct], *hidden: str) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(record) if field.name not in hidden}


def sift(table: Table, keys: Mapping[str, Any], problems: list[str], prefix: str = "") -> Table:
    """The entries that are sound. Each of the others adds to `problems`."""
    sound = {}
    for key, value in table.items():
        if len(problems) >= MOST_PROBLEMS:
            break
        if key not in keys:
            complaint = unknown("key", key, keys)
            problems.append(f"{prefix[:-1]}: {complaint}" if prefix else complaint)
        elif _is_sound(value, keys[key], problems, prefix + key):
            sound[key] = value
    return sound


def _is_sound(value: Any, expected: Any, problems: list[str], key: str) -> bool:
    before, info = len(problems), _info(expected)
    if isinstance(info, inspect.UnionType) and isinstance(info.types[0], inspect.StructType | inspect.LiteralType):
        info = info.types[0]  # The other is None, which TOML cannot say.
    if isinstance(info, inspect.DictType) and isinstance(value, dict):
        sift(value, dict.fromkeys(value, expected.__args__[1]), problems, f"{key}.")
    elif isinstance(info, inspect.StructType) and isinstance(value, dict):
        sift(value, keys_of(info.cls), problems, f"{key}.")
        problems += [
            f"{key}: {field.name} is missing" for field in info.fields if field.required and field.name not in value
        ]
    elif isinstance(value, list) and (too_long := over_limits({key: value}, {key: expected})):
        problems += too_long
    elif _is_list_of_tables(info) and isinstance(value, list):
        listed = get_args(expected)[0] if get_origin(expected) is Annotated else expected
        for number, item in enumerate(value, 1):
            _is_sound(item, get_args(listed)[0], problems, f"{key}[{number}]")
    elif isinstance(info, inspect.LiteralType) and value not in info.values:
        problems.append(f"{key}: {unknown('value', value, map(str, info.values))}")
    else:
        try:
            msgspec.convert(value, expected)
        except msgspec.ValidationError:
            problems.append(f"{key}: {_as_typed(value)} is not {describe(expected)}")
    return len(problems) == before


def over_limits(table: Table, keys: Mapping[str, Any]) -> list[str]:
    """A complaint for each list that is too long."""
    lists = {key: _info(keys[key]) for key, value in table.items() if isinstance(value, list) and key in keys}
    return [
        f"{key}: there are {len(table[key]):,}, and the limit is {info.max_length:,}"
        for key, info in lists.items()
        if isinstance(info, inspect.CollectionType) and info.max_length and len(table[key]) > info.max_length
    ]


def _is_list_of_tables(info: inspect.Type) -> bool:
    return isinstance(info, inspect.CollectionType) and isinstance(info.item_type, inspect.StructType)


def is_text(expected: Any) -> bool:
    info = _info(expected)
    return isinstance(info.type if isinstance(info, inspect.Metadata) else info, inspect.StrType)


def _as_typed(value: Any) -> str:
    return f'"{value[:40]}"' if isinstance(value, str) else str(value)[:40].lower()


_info = cache(inspect.type_info)


def describe(expected: Any) -> str:
    """What a key accepts, in the words of an error message."""
    return _described(_info(expected))


def _described(info: inspect.Type) -> str:
    match info:
        case inspect.Metadata(extra_json_schema={"description": str(words)}):
            return words
        case inspect.IntType(ge=low, le=high):
            return f"a whole number from {low} to {high}"
        case inspect.FloatType(ge=low, le=high):
            return f"a number from {low} to {high}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(min_length=shortest, max_length=longest):
            return f"text of {shortest or 0} to {longest} characters" if longest else "text in quotes"
        case inspect.LiteralType(values=values):
            return " or ".join(f'"{value}"' for value in values)
        case inspect.UnionType(types=choices):
            return ", or ".join(_described(one) for one in choices if not isinstance(one, inspect.NoneType))
        case _ if _is_list_of_tables(info):
            return "a list of tables"
        case inspect.ListType(max_length=longest):
            return f"a list of {longest} numbers"
        case inspect.VarTupleType(max_length=longest):
            return f"a list of up to {longest} names" if longest else "a list of names"
        case inspect.TupleType():
            return "a pair such as [3, 0]"
    return "a table"

"""The error that users see."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

MOST_PROBLEMS = 100  # Looking for more in one file would only take time.
_MOST_CHOICES = 30
_FEW = 4
_NEAR = 0.75  # One slip in four letters.


class InputError(Exception):
    """Something that a user brought cannot be used. Each problem is one line that says where and why."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


def as_text(name: str) -> str:
    """A file name or an argument may hold bytes that are no text, and could not be stored."""
    return name.encode(errors="replace").decode()


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """A complaint about a name, with the nearest known one or, failing that, the choices."""
    choices, typed = list(known), str(name)[:60]
    begun = [choice for choice in choices if len(typed) > 2 and choice.startswith(typed.lower())]
    close = difflib.get_close_matches(typed.lower(), choices, n=_FEW, cutoff=_NEAR if len(typed) > 3 else 0.66)
    swapped = [choice for choice in close if sorted(choice) == sorted(typed.lower())]
    if nearest := swapped or close or begun:
        return f'unknown {what} "{typed}"; did you mean "{nearest[0]}"?'
    if len(choices) <= _MOST_CHOICES:
        return f'unknown {what} "{typed}"; choose from {", ".join(choices)}'
    nearest = difflib.get_close_matches(typed.lower(), choices, n=_FEW, cutoff=0)
    return f'unknown {what} "{typed}"; of the {len(choices)} that there are, the nearest are {", ".join(nearest)}'


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Puts the name of a file or an option before any complaint from within, the system's included."""
    try:
        yield
    except InputError as error:
        raise InputError(*(f"{place}: {problem}" for problem in error.problems)) from None
    except OSError as error:
        raise InputError(f"{place}: {error.strerror or error}") from None

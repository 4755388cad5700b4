"""Standard output, whose reader may leave before the command is done."""

import errno
import os
import sys
from typing import TextIO


def is_reader_gone(error: OSError) -> bool:
    """As when `head` has had enough. Windows calls that an invalid argument."""
    return error.errno in (errno.EPIPE, errno.EINVAL)


def discard_output(stream: TextIO | None = None) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), (stream or sys.stdout).fileno())


def print_regardless(text: str, stream: TextIO) -> None:
    """For a command that has other work to finish, whether or not anyone reads this."""
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        if not is_reader_gone(error):
            raise
        discard_output(stream)

"""The entry point: runs a command, and turns bad input into a message and status 2."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence

from game.cli.options import parser
from game.cli.streams import discard_output, is_reader_gone
from game.errors import InputError

_MOST_PROBLEMS = 20


def main(arguments: Sequence[str] | None = None) -> int:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, and the next file to be opened would take its number.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
            os.set_inheritable(getattr(sys, name).fileno(), True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A console may lack a mod's letters.
    try:
        return _run(parser().parse_args(arguments))
    except InputError as error:
        print(*error.problems[:_MOST_PROBLEMS], sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    except OSError as error:
        # Files are answered for where they are used, so this is the output. Python would complain again at exit.
        discard_output()
        if is_reader_gone(error):
            return 0
        print(f"{error.filename or 'standard output'}: {error.strerror}", file=sys.stderr)
        return 2
    finally:
        gc.enable()


def _run(options: argparse.Namespace) -> int:
    """Each command is imported on use, so that `sim` needs no pygame and the window opens sooner."""
    options.mod = [*options.early_mod, *options.mod]
    if options.command == "voyage" and options.bot and options.task:
        raise InputError("--task opens the window, so it cannot have a --bot")
    if options.command == "voyage" and options.weather and not options.task:
        raise InputError("--weather needs a --task")
    if options.command == "voyage" and options.bot:
        from game.cli.voyage import sail

        return sail(options)
    if options.command == "voyage" and (options.json or options.export or options.route or options.runs > 1):
        raise InputError("--runs, --route, --json and --export need a --bot")
    if options.command in (None, "play", "voyage"):
        gc.disable()  # until the first frame: it would take a tenth of the launch, and find nothing
        from game.cli.play import play

        return play(options)
    if options.command == "sim":
        from game.cli.sim import sim

        return sim(options)
    if options.command == "solve":
        from game.cli.solve import solve_world

        return solve_world(options)
    if options.command == "mod":
        from game.cli.mod import check, islands, listing, new, translate

        actions = {"new": new, "check": check, "translate": translate, "islands": islands, "list": listing}
        return int(actions[options.action].run(options))
    from game.cli import queries

    return {"list": queries.list_scenarios, "verify": queries.verify}[options.command](options)

"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, get_args

from game.errors import InputError, unknown
from game.sim.spec.grid import Shape
from game.sim.spec.scenario import MAX_SEED, MAX_TURN

BOT_NAMES = ("waiting", "careful", "thinker", "planner")
MOST_JOBS = 60


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message} (see {self.prog} --help)")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from {low} to {high}')
        return int(text)

    return read


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", text) or not float(text):
        raise argparse.ArgumentTypeError(f'"{text}" is not a number of seconds above 0, such as 30 or 0.5')
    return float(text)


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"0*([1-9][0-9]{0,18})[xX×]0*([1-9][0-9]{0,18})", text)):
        raise argparse.ArgumentTypeError(f'"{text}" is not a width and a height from 1 up, such as 32x20')
    return int(sides[1]), int(sides[2])


def _choice(command: argparse.ArgumentParser, name: str, choices: tuple[str, ...], default: str | None = None) -> None:
    def read(text: str) -> str:
        if text not in choices:
            raise argparse.ArgumentTypeError(unknown(name, text, choices))
        return text

    command.add_argument(f"--{name}", type=read, choices=choices, default=default)


def _mods(command: argparse.ArgumentParser, into: str = "mod") -> None:
    meaning = "add a mod folder or zip; repeatable, and the later one wins"
    command.add_argument("--mod", dest=into, action="append", type=Path, default=[], metavar="PATH", help=meaning)
    command.add_argument("--no-mods", action="store_true", default=argparse.SUPPRESS, help="leave out installed mods")
    spoken = "such as pl; default: the setting, else the system's"
    command.add_argument("--language", default=argparse.SUPPRESS, metavar="CODE", help=spoken)


def _window(command: argparse.ArgumentParser) -> None:
    either = command.add_mutually_exclusive_group()
    either.add_argument("--fullscreen", action="store_true", default=argparse.SUPPRESS)
    either.add_argument("--windowed", action="store_false", dest="fullscreen", default=argparse.SUPPRESS)


def _world(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "world", metavar="WORLD", help="a scenario's id, a scenario file (.toml) or a save (.wildgrid)"
    )
    command.add_argument("--seed", type=_whole(0, MAX_SEED), metavar="N", help="default: the scenario's, else random")
    command.add_argument("--size", type=_size, metavar="WxH")
    _choice(command, "grid", get_args(Shape))
    command.add_argument("--ability", metavar="ID", help="potion, shield, immortality, speed, purge or a mod's")
    meaning = "change a scenario value, as in species.wolf.strength=7; repeatable"
    command.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=meaning)
    command.add_argument("--at", type=_whole(0, MAX_TURN), metavar="TURN", help="start from that turn of a save")


def _sim(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--moves", default="", metavar='"..."', help="such as: up down-left wait ability put:wolf:3:0 clear:3:0")
    _choice(command, "bot", BOT_NAMES)
    meaning = "do a command that takes no turn after that turn, as in 100:clear:wolf; repeatable"
    add("--on", action="append", default=[], metavar="TURN:COMMAND", help=meaning)
    meaning = "run each value on the same seeds, as in species.wolf.sight=2,4,8; repeatable"
    add("--vary", action="append", default=[], metavar="KEY=A,B,C", help=meaning)
    add("--turns", type=_whole(0, MAX_TURN), metavar="N", help="default: as many as the moves take, or 100")
    add("--runs", type=_whole(1, 10_000_000), default=1, metavar="N", help="that many runs, on consecutive seeds")
    add("--jobs", type=_whole(1, MOST_JOBS), metavar="N", help="runs at a time; default: one a core for long work")
    add("--json", action="store_true", help="print one line of JSON a run")
    add("--csv", type=Path, metavar="FILE", help="write the head counts of every turn")
    add("--plot", type=Path, metavar="FILE", help="draw the head counts over time")
    add("--png", type=Path, metavar="FILE", help="draw the last board")
    add("--gif", type=Path, metavar="FILE", help="draw the run as an animation")
    add("--tile", type=_whole(1, 1024), metavar="N", help="pixels a cell; default: 32 for --png, and to fit for --gif")
    add("--save", type=Path, metavar="FILE", help="write the game, with its history")


def _voyage(command: argparse.ArgumentParser) -> None:
    add, either = command.add_argument, command.add_mutually_exclusive_group()
    either.add_argument("--seed", type=_whole(0, MAX_SEED), metavar="N", help="default: random")
    either.add_argument("--daily", action="store_true", help="the seed is today's date")
    add("--tier", type=_whole(1, 99), default=1, metavar="N")
    add("--kit", metavar="ID")
    add("--charter", metavar="ID")
    add("--relaxed", action="store_true", help="rewinds without limit")
    _choice(command, "bot", BOT_NAMES)
    add("--task", metavar="ID", help="open one island of that task, to try it")
    add("--weather", metavar="ID", help="with --task: in that weather")
    add("--route", choices=("forecast", "lot"), help="with --bot: how it chooses islands and cargo; default: forecast")
    add("--runs", type=_whole(1, 1_000_000), default=1, metavar="N", help="with --bot: that many, on consecutive seeds")
    add("--json", action="store_true", help="with --bot: print one line of JSON a run")
    add("--export", type=Path, metavar="FOLDER", help="with --bot: write each island there, as a scenario")


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="wildgrid", description="A living world on a grid. With no command, it opens the menu.")
    top.set_defaults(mod=[], no_mods=False, fullscreen=None, world=None, engine="auto", language=None)
    _mods(top, "early_mod")
    _window(top)
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    play = commands.add_parser("play", help="open a world in the window")
    sim = commands.add_parser("sim", help="run a world without a window, and print the result")
    solve = commands.add_parser("solve", help="find a shortest win")
    voyage = commands.add_parser("voyage", help="open a voyage in the window, or let a bot sail it")
    listing = commands.add_parser("list", help="list the scenarios")
    verify = commands.add_parser("verify", help="replay a save's commands through the rules")
    actions = commands.add_parser("mod", help="start, check, translate and list mods").add_subparsers(
        dest="action", required=True
    )
    new = actions.add_parser("new", help="make a starter mod")
    check = actions.add_parser("check", help="report all of a mod's problems")
    translate = actions.add_parser("translate", help="write or fill out a mod's languages/CODE.po")
    islands = actions.add_parser("islands", help="write the solved islands of a mod's voyage")
    mod_list = actions.add_parser("list", help="list the mods at hand")

    for command in (play, sim, solve):
        _world(command)
    _window(play)
    _window(voyage)
    _sim(sim)
    _voyage(voyage)
    solve.add_argument("--seconds", type=_seconds, default=30.0, metavar="S", help="how long to search; default: 30")
    solve.add_argument("--json", action="store_true", help="print one line of JSON")
    listing.add_argument("--json", action="store_true", help="print one line of JSON a scenario")
    verify.add_argument("save", type=Path, metavar="SAVE")
    verify.add_argument("--json", action="store_true", help="of a voyage: print its line of JSON")
    new.add_argument("path", type=Path, metavar="PATH")
    new.add_argument("--sprites", action="store_true", help="export the base sprites as PNGs to paint over")
    new.add_argument("--install", action="store_true", help="make it inside the mods folder, where the game finds it")
    translate.add_argument("path", type=Path, metavar="PATH")
    translate.add_argument("code", metavar="CODE", help="the language, such as pl or pt_BR")
    islands.add_argument("path", type=Path, metavar="PATH")
    check.add_argument("path", type=Path, metavar="PATH")
    check.add_argument("--sheet", type=Path, metavar="FILE", help="draw its pictures on a contact sheet")
    for command in (play, sim, solve, voyage, verify):
        _choice(command, "engine", ("auto", "python", "compiled"), "auto")
    for command in (play, sim, solve, voyage, listing, verify, new, check, translate, islands, mod_list):
        _mods(command)
    return top

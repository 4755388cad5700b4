"""Sends the real scenes seeded random input, and verifies every save and voyage.

`python -m tools.monkey [ACTIONS] [SEED] [--blind]`. Blind, it lays the screens out but paints little, for speed.
"""

import argparse
import os
import random
import shutil
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest import mock

from tqdm import trange

from game import folders
from game.content.library import Recipe
from game.content.voyage_files import STOPS
from game.errors import InputError
from game.history import savefile
from game.history.game import first_divergence
from game.history.saved import Saved
from game.play import chapters
from game.play.start import Start
from game.ui.devices.keyboard import DEFAULTS
from game.ui.scene import Open, Reset
from game.ui.voyage.setting_out import set_out
from game.voyage import storage
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Terms
from game.voyage.journal import Journal
from tools.driver import Driver, pygame
from tools.reach import Reach
from tools.tour import STRAYS

KEYS = [
    *(key for key in DEFAULTS.values() if key != "f12"),
    *["up", "down", "left", "right", "return", "tab", "backspace"] * 4,
    *["escape", "escape", "shift+tab", "shift+r", "ctrl+s", "ctrl+z", "x", "x", "t", "1", "2", "6", "9"],
]
SIZES = [(960, 600), (1280, 720), (1000, 900), (1500, 600)]
MOD_EDITS = [
    ("species/wolf.toml", b"strength = 2"),
    ("species/wolf.toml", b"strength = "),
    ("species/yak.toml", b'like = "fox"\nreach = 3\nburns = true\njoins = { classic = 2, sea = "3%" }'),
    ("species/yak.toml", b'like = "yak"'),
    ("scenarios/dot.toml", b'map = "@"\nrank = 1'),
    ("scenarios/dot.toml", b'like = "island"\nwidth = 14\nheight = 9\ngrid = "hex"\nrank = 1'),
    ("theme.toml", b'panel = "#402030"'),
    ("sprites/sheep.png", (folders.ASSETS / "examples/pixel-pack/sprites/grass.png").read_bytes()),
    ("sprites/sheep.png", b"\x89PNG"),
    ("sprites/ground/water.png", (folders.ASSETS / "examples/pixel-pack/sprites/grass.png").read_bytes()),
]
MENU_PATHS = [
    ["mods", "studio"],
    ["new-world"],
    ["challenges"],
    ["challenges", "todays-rescue"],
    ["continue"],
    ["field-guide"],
    ["voyage"],
    ["journal"],
    ["load"],
    ["settings", "language"],
]
# The monkey stays on boards that it can get through quickly, and inside the window.
LARGEST_BOARD = 8000
SPARED = ("quit", "open-the-mods-folder")


class Monkey:
    def __init__(self, game: Driver, seed: int, home: Path, rarity: int) -> None:
        """The deeds that take long are `rarity` times as rare as usual."""
        self._rarity = rarity
        self.game, self.dice, self.home = game, random.Random(seed), home
        self.reach = Reach()
        self._unverified: list[Saved] = []
        self._is_disk_full = False
        save = game.services.save_queue.autosaver.save

        def save_and_read_back(saved: Saved, since: object) -> None:
            if self._is_disk_full:
                raise InputError("autosave: No space left on device")
            save(saved, since)
            self._unverified.append(savefile.read(home / "saves/autosave.wildgrid"))

        game.services.save_queue.autosaver.save = save_and_read_back

    def write_voyage(self, file: storage.VoyageFile, whole: object, write=storage.VoyageFile.write) -> None:
        if self._is_disk_full:
            raise InputError(f"{file.path.name}: No space left on device")
        write(file, whole)

    def act(self) -> None:
        deeds = {self._key: 45, self._press: 18, self._mouse: 16, self._wait: 6, self._pad: 4, self._type: 2}
        deeds |= {self._axis: 3, self._disk: 0.5, self._lab: 0.3}
        slow = {self._window: 0.8, self._mod: 0.5, self._drop: 0.3, self._menu: 0.5}
        slow |= {self._voyage: 0.5, self._puzzle: 0.25}
        deeds |= {deed: weight / self._rarity for deed, weight in slow.items()}
        if self.game.showing == "World" and self.game.snapshot.scenario.flood and self.game.snapshot.player:
            deeds |= {self._preview: 20, self._hands: 8, self._follow_the_solution: 5}
        if self.game.showing == "Mods":  # Each switch there checks every world again.
            deeds |= {partial(self.game.post_key, "escape"): 15 * (self._rarity - 1)}
        self.dice.choices(list(deeds), list(deeds.values()))[0]()
        if self.game.scene.focus.id in SPARED:
            self.game.scene.focus.id = None
        self.game.wait()
        self.reach.note_screen(self.game)
        if self.game.showing == "World" and self.game.snapshot.scenario.cells > LARGEST_BOARD:
            self.game.post(pygame.DROPFILE, file=str(folders.ASSETS / "base/scenarios/sea.toml"))
            self.game.wait()

    def verify(self) -> None:
        verified = self.reach.counts["Verified"]
        while self._unverified:
            saved = self._unverified.pop(0)
            header, records = saved.header, saved.records_of(verified["saves"] % 4)  # any line that there is
            engine = self.game.services.loader.engine
            saved.resume(engine)
            if (turn := first_divergence(header.scenario, header.seed, records, engine)) is not None:
                raise AssertionError(f"a save of {header.scenario.name} differs from the rules on turn {turn}")
            verified["saves"] += 1

    def verify_what_is_left(self) -> None:
        self._unverified += map(savefile.read, sorted(self.home.glob("saves/*.wildgrid")))
        self.verify()
        journal, engine = Journal.read(), self.game.services.loader.engine
        if journal.problems:
            raise AssertionError(f"voyages cannot be read: {journal.problems}")
        for path, _ in journal.entries:
            if stop := storage.divergence(path, run := storage.read(path, engine), engine):
                raise AssertionError(f"{path.name} differs from the rules at stop {stop}")
            self.reach.note_voyage(run)

    def _somewhere(self) -> tuple[float, float]:
        while True:
            pixel = pygame.Vector2([self.dice.uniform(0, side) for side in self.game.services.display.surface.size])
            if not any(
                one.id in SPARED and one.holds(pixel / self.game.scale) for one in self.game.scene.focus.controls
            ):
                return pixel.x, pixel.y

    def _key(self) -> None:
        is_leaving = self.game.scene.is_sheet and self.dice.random() < 0.15  # or it would live in the field guide
        self.game.post_key("escape" if is_leaving else self.dice.choice(KEYS))

    def _press(self) -> None:
        shown = [one for one in self.game.scene.focus.controls if one.holds(pygame.Vector2(one.rect.center))]
        if controls := [one for one in shown if one.id not in SPARED]:
            pixel = self.game.pixel(self.dice.choice(controls).id)
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self.game.post(kind, pos=pixel, button=1)

    def _mouse(self) -> None:
        game, start, button = self.game, self._somewhere(), self.dice.choice([1, 1, 2, 3])
        if self.dice.random() < 0.3:
            game.post(pygame.MOUSEMOTION, pos=start)
            game.wheel(self.dice.choice([-9, -1, 1, 9]))
            return
        end = self.dice.choice([start, self._somewhere()])
        game.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        game.post(pygame.MOUSEMOTION, pos=end)
        game.post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def _wait(self) -> None:
        self.game.wait(0.3)

    def _pad(self) -> None:
        self.game.post(pygame.CONTROLLERBUTTONDOWN, button=self.dice.randrange(15))
        self.game.post(pygame.CONTROLLERBUTTONUP, button=0)

    def _axis(self) -> None:
        tilt = self.dice.choice([0, 0, 32767])
        self.game.post(pygame.CONTROLLERAXISMOTION, axis=self.dice.randrange(6), value=tilt)

    def _type(self) -> None:
        self.game.post(
            pygame.TEXTINPUT, text=self.dice.choice(["0", "1", "7", "ż", "🐺", "../", "\u200b", "\t", "%s{}"])
        )

    def _window(self) -> None:
        if self.dice.random() < 0.3:
            self.game.post_key("f11")
        elif not self.game.services.display.is_fullscreen:
            self.game.resize(self.dice.choice(SIZES))

    def _disk(self) -> None:
        self._is_disk_full = self.dice.random() < 0.1

    def _mod(self) -> None:
        name, content = self.dice.choice(MOD_EDITS)
        path = self.home / "mods/monkey" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if self.dice.random() < 0.15:
            shutil.rmtree(self.home / "mods")

    def _voyage(self) -> None:
        """Random keys would seldom get far in a voyage, so it is put down somewhere in one."""
        game, dice, catalogue = self.game, self.dice, catalogue_of(self.game.services.installed.library)
        phase = dice.choice(["chart", "island", "island", "island", "settling", "settling", "boon", "reckoning", "won"])
        tier, kit = dice.randint(1, len(catalogue.tiers)), dice.choice(list(catalogue.kits))
        charter = dice.choice(["", *catalogue.charters])
        terms = Terms(seed=dice.randrange(9999), tier=tier, kit=kit, charter=charter, is_relaxed=dice.random() < 0.3)
        game.app.respond(partial(set_out, game.services, terms))
        game.settle()
        if game.showing == "Home":
            # A mod may have spoilt the islands, and the first choices that are offered seldom win.
            with suppress(InputError), mock.patch("game.voyage.verdict.is_enough", return_value=dice.random() < 0.5):
                game.skip_to(phase, dice.choice([1, 1, 2, 3, STOPS, STOPS + 1]))

    def _puzzle(self) -> None:
        library = self.game.services.installed.library
        recipe = Recipe(self.dice.choice(chapters.in_order(library)).id)
        self.game.app.respond(lambda: Open(Start.from_recipe(recipe, library)))

    def _preview(self) -> None:
        """Of a step, by Shift, or of a throw or a creature's sight, by the pointer."""
        game = self.game
        if self.dice.random() < 0.4:
            game.post_key(f"shift+{self.dice.choice('wasdqezc')}")
        elif self.dice.random() < 0.2:
            game.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0, scancode=0)
        else:
            cells = [aim.cell for aim in game.snapshot.aims] or [game.snapshot.now.player]
            game.post(pygame.MOUSEMOTION, pos=game.world.view.camera.pixel_of(self.dice.choice(cells)))

    def _hands(self) -> None:
        """Twice, now and then, which insists on a move that he is warned of."""
        self.game.post_key(self.dice.choice("xxtt12f"))
        for _ in range(self.dice.choice([1, 2])):
            self.game.wait(0.4)
            self.game.post_key(self.dice.choice(["up", "down", "left", "right"]))

    def _follow_the_solution(self) -> None:
        """Random keys would seldom save anyone. Off its course, it only makes more moves."""
        game, turn = self.game, self.game.turn
        words = game.solution if game.scene.island else (game.snapshot.scenario.solution or "").split()
        for word in words[turn : turn + self.dice.choice([1, 3, 99])]:
            if game.showing == "World":
                game.app.respond(partial(game.scene.session.move, word))
                game.wait()

    def _menu(self) -> None:
        """Random keys would seldom find their way out of a world, and then into the studio."""
        self.game.app.respond(Reset)
        for id in self.dice.choice(MENU_PATHS):
            self.game.wait()
            if any(control.id == id for control in self.game.scene.focus.controls):
                self.game.click(id)
        self.game.until(lambda: self.game.showing != "Challenges" or not self.game.scene.frame_rate)

    def _lab(self) -> None:
        """Random keys would seldom finish the form of what if, or meet a world with heredity."""
        if self.dice.random() < 0.3:
            recipe = Recipe("heath", {"width": 12, "height": 8})
            self.game.app.respond(lambda: Open(Start.from_recipe(recipe, self.game.services.installed.library)))
        elif self.game.showing == "World":
            self.game.press("o")
            if self.game.showing == "WhatIf":
                self.game.press("return")

    def _drop(self) -> None:
        files = [*sorted(self.home.glob("saves/*.wildgrid")), *sorted(folders.ASSETS.glob("base/scenarios/*.toml"))]
        if self.dice.random() < 0.3:
            files = sorted(folders.ASSETS.glob("examples/pixel-pack/sprites/*.*"))
        self.game.post(pygame.DROPFILE, file=str(STRAYS if self.dice.random() < 0.3 else self.dice.choice(files)))


def rampage(seed: int, actions: int, home: Path, compiled: bool = False, rarity: int = 1) -> Monkey:
    random.seed(seed)  # for the seeds of new worlds
    with Driver("play", "classic", size=SIZES[0], compiled=compiled) as game:
        monkey = Monkey(game, seed, home, rarity)
        with mock.patch.object(storage.VoyageFile, "write", lambda file, whole: monkey.write_voyage(file, whole)):
            for _ in trange(actions, disable=None):
                monkey.act()
                monkey.verify()
    monkey.verify_what_is_left()
    return monkey


def blindfold() -> None:
    def nothing(*_: object, **__: object) -> None:
        pass

    def measured(painter, text, at, size=15, ink="text", bold=False, align=0, room=1e4):
        return min(room, painter.width(text, size, bold))

    def placed(view, painter, room, *_):
        view.place(painter.surface.get_rect(), painter.scale, painter.pixels(room))

    painters = "ground.GroundPainter.draw", "organisms.Organisms.draw", "overview.Overview.draw"
    patches = {f"board.{name}": nothing for name in painters} | {"board.view.BoardView.draw": placed}
    patches |= dict.fromkeys(("world.layer.CardLayer.lay_on", "widgets.controls.Ui.paper", "voyage.ink.lines"), nothing)
    patches |= {f"draw.painter.Painter.{name}": nothing for name in ("box", "dim", "veil", "picture", "round_off")}
    patches |= {"draw.painter.Painter.text": measured, "world.scene._THINKING_SECONDS": 0}
    patches |= {"app._FRAME_BUDGET_SECONDS": 0, "app._LEAST_SPARE_SECONDS": 0.0002, "services._MOD_POLL_SECONDS": 20}
    for name, stand_in in patches.items():
        mock.patch(f"game.ui.{name}", stand_in).start()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("actions", type=int, nargs="?", default=200_000)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("--blind", action="store_true")
    options = parser.parse_args()
    if options.blind:
        blindfold()
    with tempfile.TemporaryDirectory() as os.environ["WILDGRID_HOME"]:
        home = Path(os.environ["WILDGRID_HOME"])
        done = rampage(options.seed, options.actions, home, compiled=True, rarity=5 if options.blind else 1)
    print(f"{options.actions:,} actions, and no crash.\n{done.reach}")

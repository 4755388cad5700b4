"""What a voyage needs of the running game."""

from typing import NamedTuple

from game.compiler.loader import EngineLoader
from game.content.installed import InstalledMods
from game.play.save_queue import SaveQueue


class Workshop(NamedTuple):
    installed: InstalledMods
    loader: EngineLoader
    saves: SaveQueue

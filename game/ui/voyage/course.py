"""The screen for each phase of a voyage."""

from game.play.clock import Clock
from game.play.passage import Passage
from game.play.session import Session
from game.ui.scene import Scene
from game.ui.services import Services
from game.ui.voyage.boons import BoonScene
from game.ui.voyage.chart import ChartScene
from game.ui.voyage.home import HomeScene
from game.ui.voyage.island import IslandScene
from game.ui.voyage.wreck import WreckScene

_SCENES = {"chart": ChartScene, "boon": BoonScene, "home": HomeScene, "won": HomeScene, "lost": WreckScene}


def scene_for(services: Services, passage: Passage) -> Scene:
    if passage.voyage.phase != "island":
        return _SCENES[passage.voyage.phase](services, passage)
    budget = services.settings.history_mib * 2**20
    session = Session.open(passage.island, Clock(), services.loader, services.save_queue, budget).result()
    return IslandScene(services, session, passage)

"""What a game allows, and whether it counts. It is one value, held with the game and saved with it."""

from msgspec import Struct

from game.sim.spec.scenario import Scenario


class Mode(Struct, frozen=True, kw_only=True):
    rewind: bool = True
    brush: bool = False
    hints: bool = False
    saves: bool = True  # Without it, something else keeps the game: it has no autosave, load or restart.
    clock: bool = True  # Turns may pass by themselves.
    records: bool = False  # Once off, it stays off.
    is_hinted: bool = False

    @classmethod
    def usual(cls, scenario: Scenario, records: bool = False) -> "Mode":
        return cls(brush=not scenario.goal, hints=bool(scenario.goal), records=records)

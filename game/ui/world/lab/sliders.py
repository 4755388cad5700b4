"""A slider over a list of stops, and the stops that suit each trait."""

from collections.abc import Callable, Sequence

from pygame import FRect, Vector2

from game.language import tr
from game.sim.spec.species import OF_THE_PLAYER, OFF_AT_ZERO, RANGES, Species
from game.text.traits import NAMES, amount
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import slider

HEIGHT = 38
_CHANCES = (0, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, *(step / 20 for step in range(1, 21)))
_WHOLES = (
    *range(20),
    *range(20, 40, 2),
    *range(40, 100, 5),
    *range(100, 300, 20),
    *(digit * 10**power for power in range(2, 7) for digit in (3, 4, 5, 7, 10)),
)
_LONG = ("hungry_after", "starve_after", "matures_at", "litter_pause", "breed_every", "lifespan", "lasts")


def traits_of(species: Species) -> list[str]:
    """Those that it has come first."""
    traits = [trait for trait in NAMES if species.played or trait not in OF_THE_PLAYER]
    is_idle = {"spread_tries": not species.spread_chance, "move_chance": not species.is_animal}
    return sorted(traits, key=lambda trait: is_idle.get(trait, not getattr(species, trait)))


def stops_for(trait: str, usual: float, present: float) -> list[float]:
    """Finer at the low end, and as far as a few times its usual value."""
    most = min(RANGES[trait][1], max(4 * usual, 200 if trait in _LONG else 20))
    stops = _CHANCES if trait.endswith("_chance") else [stop for stop in _WHOLES if stop <= most]
    return sorted({usual, present, *stops})


def shown(trait: str, value: float) -> str:
    return tr("Off") if trait in OFF_AT_ZERO and not value else amount(trait, value)


def draw(
    ui: Ui,
    rect: FRect,
    id: str,
    words: tuple[str, str],
    stops: Sequence[float],
    value: float,
    choose: Callable[[float], object],
    usual: float | None = None,
    tip: str = "",
) -> None:
    """`words` are its label and its value. The usual value has a tick."""
    track, last, index = FRect(rect.x + 10, rect.bottom - 12, rect.width - 20, 4), len(stops) - 1, stops.index(value)

    def go_to(place: int) -> None:
        choose(stops[max(0, min(place, last))])

    def point(at: Vector2) -> None:
        go_to(round((at.x - track.x) / track.width * last))

    control = slider(id, rect.copy(), point, takes_focus=True)
    control.on_adjust, control.tip = lambda by: go_to(index + by * max(1, last // 60)), tip
    ui.plate(control, "panel", 6)
    ink = "text" if usual in (None, value) else "accent"
    used = ui.text(words[1], (rect.right - 6, rect.y + 11), 14, ink, True, 1)
    ui.text(words[0], (rect.x + 6, rect.y + 11), 14, "quiet", room=rect.width - used - 20)
    x = track.x + track.width * index / max(1, last)
    ui.box(track, "highlight", 2)
    ui.box(track.move_to(width=x - track.x), ui.mix("highlight", ink, 0.5), 2)
    if usual is not None:
        ui.box(FRect(track.x + track.width * stops.index(usual) / max(1, last) - 1, track.y - 3, 2, 10), "quiet", 0)
    ui.box(FRect(x - 6, track.centery - 6, 12, 12), ink, 6)

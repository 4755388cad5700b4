"""The card about the organism that is pointed at or followed."""

from pygame import FRect

from game.language import later, tr, trn
from game.play.snapshot import Snapshot
from game.sim.asking.portrait import Portrait
from game.sim.asking.variation import Inheritance
from game.sim.spec.species import Species
from game.text.meeting import forecast
from game.text.traits import amount, name_of
from game.ui.draw.layout import cut_bottom, cut_left, cut_top
from game.ui.widgets.controls import Ui

USUAL_HEIGHT = 150
_INKS = {True: "danger", False: "good", None: "quiet"}
_INHERITED = (  # by how many parents it had
    later("{trait}: {value}, as its species has."),
    later("{trait}: {value}. Its parent had {a}."),
    later("{trait}: {value}. Its parents had {a} and {b}."),
)


class Inspector:
    def __init__(self, ui: Ui, width: float, snapshot: Snapshot, portrait: Portrait, how_to_follow: str) -> None:
        self._ui, self._portrait, self._lines = ui, portrait, _lines(snapshot, portrait, how_to_follow)
        self._heights = [ui.height(text, width - 26, 14) + 2 for text, _ in self._lines]
        self.height = 70 + sum(self._heights)

    def draw(self, rect: FRect) -> None:
        ui, portrait, species = self._ui, self._portrait, self._portrait.species
        ui.card(rect, "inspector", "ability")
        with ui.clipped(rect.inflate(0, -8)):
            rect = rect.inflate(-26, -22)
            top = cut_top(rect, 42, 6)
            ui.picture(ui.art.of(species), cut_left(top, 42, 8).center, 42)
            ui.text(
                tr("You") if species.played else tr(species.name), (top.x, top.y + 11), 17, bold=True, room=top.width
            )
            ui.text(
                tr("Strength {n} · age {age:,}", n=portrait.strength, age=portrait.age),
                (top.x, top.y + 32),
                14,
                room=top.width,
            )
            for (text, ink), height in zip(self._lines, self._heights, strict=True):
                ui.paragraph(text, cut_top(rect, height), 14, ink)
            if rect.height > 50:
                ui.text(
                    ui.keyboard.fill(tr("{guide} opens its page.")),
                    cut_bottom(rect, 16).midleft,
                    14,
                    "ability",
                    room=rect.width,
                )
                ui.paragraph(tr(species.description), rect.move(0, 4), 14)


def _lines(snapshot: Snapshot, portrait: Portrait, how_to_follow: str) -> list[tuple[str, str]]:
    species, lines = portrait.species, []
    if snapshot.player and portrait.rehearsal:
        scenario = snapshot.scenario
        ground, you = scenario.grounds[snapshot.board.ground[portrait.cell]], scenario.of(snapshot.player.kind)
        lines += [(text, _INKS[kills]) for text, kills in forecast(portrait.rehearsal, species, ground, you, scenario)]
    if portrait.is_crouching:
        lines.insert(0, (tr("Crouching: its next move is a pounce along the arrow."), "warning"))
    if portrait.rests:
        lines.insert(0, (trn("Resting for {n} more turn.", "Resting for {n} more turns.", portrait.rests), "good"))
    lines += [(_inheritance(one), "text") for one in portrait.inherited]
    if species.portable and snapshot.player:
        lines.append((tr("You can lift it."), "ability"))
    if species.is_animal and (wait := species.matures_at - portrait.age) > 0:
        lines.append((trn("Old enough for young in {n} turn.", "Old enough for young in {n} turns.", wait), "quiet"))
    if species.starve_after:
        state = tr("Hungry") if species.diet and portrait.unfed >= species.hungry_after else tr("Fed")
        left = species.starve_after - portrait.unfed
        lines.append(
            (trn("{state}; starves in {n} turn.", "{state}; starves in {n} turns.", left, state=state), "quiet")
        )
    if not _is_inert(species):
        lines.append((tr("Number {n:,} of {all:,} to act next turn.", n=portrait.place, all=portrait.among), "quiet"))
    if not species.played and species.reach:
        is_followed = portrait.cell == snapshot.followed
        lines.append((tr("Following. Choose it again to stop.") if is_followed else how_to_follow, "ability"))
    return lines


def _is_inert(species: Species) -> bool:
    """Its place in the turn makes no difference."""
    return species.is_thing and not (species.burns or species.spread_chance or species.lasts)


def _inheritance(one: Inheritance) -> str:
    parents = dict(zip("ab", (amount(one.trait, parent) for parent in one.parents), strict=False))
    return tr(_INHERITED[len(parents)], trait=name_of(one.trait), value=amount(one.trait, one.value), **parents)

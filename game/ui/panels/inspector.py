"""The card about the organism that is pointed at or followed. It covers the log, and never the board."""

from pygame import FRect

from game.sim.portrait import Portrait
from game.ui.frame import Frame
from game.ui.layout import cut_bottom, cut_left, cut_top
from game.ui.lore import forecast
from game.ui.pen import LINE_SPACING
from game.ui.widgets import Ui

_INKS = {True: "danger", False: "good", None: "quiet"}


def draw(ui: Ui, side: FRect, frame: Frame, portrait: Portrait, how_to_follow: str) -> None:
    species, player = portrait.species, frame.player
    lines = [(f"Number {portrait.place:,} of {portrait.among:,} to act next turn", "quiet")]
    if species.starve_after:
        is_hungry = species.diet and portrait.unfed >= species.hungry_after
        lines += [
            (f"{'Hungry' if is_hungry else 'Fed'}; starves in {species.starve_after - portrait.unfed} turns", "quiet")
        ]
    if player and not species.played:
        ground = frame.scenario.grounds[frame.board.ground[portrait.cell]]
        lines += [(text, _INKS[kills]) for text, kills in forecast(portrait, ground, player, frame.scenario)]
    if not species.played and species.reach:
        lines += [
            ("Following. Choose it again to stop." if portrait.cell == frame.followed else how_to_follow, "ability")
        ]
    heights = [len(ui.wrap(text, side.width - 24, 14)) * 14 * LINE_SPACING + 2 for text, _ in lines]
    card = cut_bottom(side.inflate(-2, -2), 68 + sum(heights))
    ui.box(FRect(side.x, card.y - 9, side.width, 24), "background", 0)
    ui.box(card.inflate(2, 2), "ability", 11)
    ui.box(card, "panel", 10)
    card.inflate_ip(-24, -20)
    top = cut_top(card, 42, 6)
    ui.picture(ui.art.of(species), cut_left(top, 42, 8).center, 42)
    ui.text("You" if species.played else species.name, (top.x, top.y + 11), 17, bold=True, room=top.width)
    ui.text(f"Strength {portrait.strength} · age {portrait.age:,}", (top.x, top.y + 32), 14, room=top.width)
    for (text, ink), height in zip(lines, heights, strict=True):
        ui.paragraph(text, cut_top(card, height), 14, ink)

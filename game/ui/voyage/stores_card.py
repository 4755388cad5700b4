"""What goes with him to the next island: those who wait aboard, his boons, and a tool."""

from pygame import FRect

from game.language import tr
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names
from game.ui.draw.layout import cut_left
from game.ui.voyage import ink
from game.ui.widgets.controls import Ui, cycled
from game.ui.widgets.focus import Control
from game.voyage import landing

HEIGHT = 40
_ITEM, _TOOL = 30, 210


def draw(ui: Ui, row: FRect, sailing: VoyageSession, names: Names) -> None:
    """Small cards from the left of the row, for those that he has any of."""
    voyage = sailing.voyage
    if voyage.phase == "chart" and (tools := landing.tools_of(voyage)):
        tool = landing.tool_of(voyage)

        def choose(by: int) -> None:
            sailing.choose_tool(cycled(tools, tool, by))

        rect = ui.card(cut_left(row, _TOOL, 6), "tool").inflate(14, 8)
        ink.creature(ui, names, tool, cut_left(rect, _ITEM, 2).center, _ITEM)
        ui.chooser(rect, "tool", "", tr("Tool: {name}", name=names.label(tool)), choose, rect.width)
    if voyage.stores.hearts and not voyage.is_over:
        for place in _places(ui, row, "hearts", "", voyage.stores.hearts):
            ui.picture(ui.art.named("effects/heart"), place.center, _ITEM - 6)
    if voyage.phase in ("chart", "boon"):
        aboard = voyage.stores.aboard
        for name, place in zip(aboard, _places(ui, row, "aboard", tr("Aboard"), len(aboard)), strict=True):
            ui.add(Control(f"waiting:{name}", place, tip=names.several(name, aboard[name])))
            ink.creature(ui, names, name, place.center, _ITEM)
    for (name, boon), place in zip(voyage.boons.items(), _places(ui, row, "boons", "", len(voyage.boons)), strict=True):
        tip = f"{tr(boon.get('name', name))}: {tr(boon.get('description', ''))}"
        ui.plate(Control(f"boon:{name}", place, tip=tip), "panel", 6)
        ui.icon(boon.get("icon", "star"), place.center, 19)


def _places(ui: Ui, row: FRect, id: str, caption: str, count: int) -> list[FRect]:
    if not count:
        return []
    lead = ui.width(caption.upper(), 12, True) + 6 if caption else 0
    step = max(8, min(_ITEM, (0.6 * row.width if id == "aboard" else row.width - 16 - lead) / count))
    rect = ui.card(cut_left(row, lead + step * count + 16, 6), id).inflate(12, 10)
    if caption:
        ui.caption(caption, cut_left(rect, lead).midleft)
    return [cut_left(rect, step) for _ in range(count)]

"""What the web of life shows: who is there, how each will fare, and what is said of it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from game.language import tr
from game.play.home_view import HomeView
from game.play.home_words import Forecaster, diet_of
from game.play.remark import Remark
from game.play.voyage_words import Names
from game.voyage.events import Ended
from game.voyage.forecast import Verdict
from game.voyage.state import Voyage
from game.voyage.verdict import Star, final_stars, is_enough, stars, that_count, thriving

Standing = Verdict | Literal["thriving"]


class WebPicture(NamedTuple):
    counts: Mapping[str, int]
    standings: Mapping[str, Standing] = {}
    absent: Collection[str] = ()  # shown faintly, unless they are counted: those who could come, or go
    strained: tuple[str, str] = ("", "")  # an eater and its food, where the trouble lies
    tally: str = ""
    remarks: list[Remark] = []


def web_picture(voyage: Voyage, view: HomeView, names: Names, chosen: str, sighted: Iterable[str]) -> WebPicture:
    """`chosen` is the species that is looked at, if any, and `sighted` are those of an island that is."""
    diet = [Remark(names.label(chosen), "text"), Remark(diet_of(chosen, view.web, names), "text")] if chosen else []
    if voyage.end:
        return _at_the_end(voyage, voyage.end, view, names, diet)
    absent = [*voyage.counts, *(name for name in (*voyage.stores.aboard, *sighted) if name in view.welcome)]
    if not (ahead := view.forecast):
        return WebPicture(view.prospect.counts, absent=absent, tally=tr("Working out the forecast…"), remarks=diet)
    forecaster = Forecaster(ahead, voyage, view.world, view.web, names)
    standings: dict[str, Standing] = {name: outlook.verdict for name, outlook in ahead.outlooks.items()}
    for name in forecaster.thriving:
        standings[name] = "thriving"
    remarks = forecaster.about(chosen) if chosen in ahead.outlooks else diet or forecaster.in_general()
    if ahead.is_rough and not chosen:
        remarks = [remarks[0], Remark(tr("Without the compiler this is rough, and only of Home as it is."), "quiet")]
    subject = chosen or forecaster.most_pressing
    outlook = ahead.outlooks.get(subject)
    strained = (outlook.culprit, outlook.food or subject) if outlook else ("", "")
    return WebPicture(view.prospect.counts, standings, absent, strained, forecaster.tally(), remarks)


def stars_in_sight(voyage: Voyage, view: HomeView) -> list[Star] | None:
    """Those that he would have if nothing changed. None until the forecast is made."""
    if voyage.end:
        return final_stars(voyage)
    if not (ahead := view.forecast):
        return None
    alive = thriving(voyage, view.web, ahead)
    coming = len(that_count(voyage, view.web, ahead.lasting)) - len(alive)
    return stars(voyage, len(alive), is_enough(voyage, view.web, alive), coming)


def _at_the_end(voyage: Voyage, end: Ended, view: HomeView, names: Names, diet: list[Remark]) -> WebPicture:
    counts = view.prospect.counts
    standings: dict[str, Standing] = dict.fromkeys(end.thriving, "thriving")
    scores = [f"{names.label(name)} {points}" for name, points in end.points.items() if points]
    sums = [Remark(tr("Points: {scores}", scores=", ".join(scores)), "text")] if scores else []
    tally = "" if end.reason == "wrecked" else tr("Two years on")
    return WebPicture(counts, standings, [*voyage.settled_at, *end.points], tally=tally, remarks=diet or sums)

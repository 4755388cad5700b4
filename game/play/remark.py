"""A line for the player, and how it should sound."""

from typing import Literal, NamedTuple

Tone = Literal["good", "warning", "danger", "quiet", "text"]  # as the theme names them


class Remark(NamedTuple):
    text: str
    tone: Tone


class StormForecast(NamedTuple):
    """How Home would fare after the storm."""

    text: str
    tone: Tone
    thriving: tuple[str, ...] = ()

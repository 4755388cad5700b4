"""Which actions a game's mode allows. One that is listed nowhere is refused, so a new one cannot slip into a voyage."""

from game.history.mode import Mode
from game.ui.devices.actions import HEADINGS, Action

_ALWAYS = (
    *HEADINGS,
    *(Action.STEP, Action.ABILITY, Action.HANDS, Action.THROW, Action.STOW, Action.SAIL, Action.BACK),
    *(Action.ZOOM_IN, Action.ZOOM_OUT, Action.FIT, Action.LOOK, Action.MARKS, Action.LOG, Action.EXPORT),
    *(Action.GUIDE, Action.HELP, Action.PAUSE, Action.CONFIRM, Action.PAD_CONFIRM, Action.PAD_CANCEL),
    *(Action.LAB, Action.WHAT_IF),  # They say for themselves why not.
    Action.BRUSH,  # Without the mode's brush, it has only a puzzle's stock.
)
_WITH_A_CLOCK = (Action.RUN, Action.FASTER, Action.SLOWER)
_WITH_REWINDING = (Action.REDO, Action.BRING_BACK)
_WITH_HINTS = (Action.SOLUTION,)
WITH_SAVES = (
    *(Action.SAVE, Action.QUICK_SAVE, Action.QUICK_LOAD, Action.RESTART, Action.RESEED),
    *(Action.TIMELINE, Action.STORY, Action.HINT, Action.MAKE_PUZZLE),
)


def allows(mode: Mode, action: Action) -> bool:
    return (
        action in _ALWAYS
        or (mode.clock and action in _WITH_A_CLOCK)
        or (mode.rewind and action in _WITH_REWINDING)
        or (mode.hints and action in _WITH_HINTS)
        or (mode.saves and action in WITH_SAVES)
    )

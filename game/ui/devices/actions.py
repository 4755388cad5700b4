"""What the player can ask for, whatever it was asked with."""

from enum import Enum


class Action(Enum):
    """Each value is the action's name on screen."""

    UP = "Up"
    DOWN = "Down"
    LEFT = "Left"
    RIGHT = "Right"
    UP_LEFT = "Up and left"
    UP_RIGHT = "Up and right"
    DOWN_LEFT = "Down and left"
    DOWN_RIGHT = "Down and right"
    ABILITY = "Ability"
    HANDS = "Lift or put down"
    THROW = "Throw"
    STOW = "Stow in the hold"
    SAIL = "Sail"
    STEP = "Wait a turn"
    RUN = "Run or hold"
    FASTER = "Faster"
    SLOWER = "Slower"
    BACK = "Back one turn"
    REDO = "Redo one turn"
    BRING_BACK = "Undo the branch"
    RESTART = "Restart"
    RESEED = "Restart on a new seed"
    ZOOM_IN = "Zoom in"
    ZOOM_OUT = "Zoom out"
    FIT = "Whole board, or close up"
    LOOK = "Inspect"
    BRUSH = "Brush"
    MARKS = "Danger marks"
    JOURNAL = "Log and timeline"
    HINT = "Hint"
    SOLUTION = "Show the solution"
    GUIDE = "Field guide"
    HELP = "Help"
    STORY = "Story so far"
    SAVE = "Save"
    EXPORT = "Export scenario"
    MAKE_PUZZLE = "Make a puzzle"
    QUICK_SAVE = "Quick save"
    QUICK_LOAD = "Quick load"
    SCREENSHOT = "Screenshot"
    FULLSCREEN = "Fullscreen"
    PAUSE = "Pause"
    CONFIRM = "Confirm"
    ERASE = "Erase a letter"
    NEXT = "Next control"
    PREVIOUS = "Previous control"
    PAD_CONFIRM = "Gamepad A"
    PAD_CANCEL = "Gamepad B"

    @property
    def word(self) -> str:
        """A direction as `--moves` spells it."""
        return self.name.lower().replace("_", "-")


HEADINGS = {
    Action.UP: (0, -1),
    Action.DOWN: (0, 1),
    Action.LEFT: (-1, 0),
    Action.RIGHT: (1, 0),
    Action.UP_LEFT: (-1, -1),
    Action.UP_RIGHT: (1, -1),
    Action.DOWN_LEFT: (-1, 1),
    Action.DOWN_RIGHT: (1, 1),
}
CONFIRMS = (Action.CONFIRM, Action.PAD_CONFIRM)
CANCELS = (Action.PAUSE, Action.PAD_CANCEL)

"""What the player can ask for, whatever it was asked with."""

from enum import Enum

from game.language import later


class Action(Enum):
    """Each value is the action's name on screen."""

    UP = later("Up")
    DOWN = later("Down")
    LEFT = later("Left")
    RIGHT = later("Right")
    UP_LEFT = later("Up and left")
    UP_RIGHT = later("Up and right")
    DOWN_LEFT = later("Down and left")
    DOWN_RIGHT = later("Down and right")
    ABILITY = later("Ability")
    HANDS = later("Lift or put down")
    THROW = later("Throw")
    STOW = later("Stow in the hold")
    SAIL = later("Sail")
    STEP = later("Wait a turn")
    RUN = later("Run or hold")
    FASTER = later("Faster")
    SLOWER = later("Slower")
    BACK = later("Back one turn")
    REDO = later("Redo one turn")
    BRING_BACK = later("Undo the branch")
    RESTART = later("Restart")
    RESEED = later("Restart on a new seed")
    ZOOM_IN = later("Zoom in")
    ZOOM_OUT = later("Zoom out")
    FIT = later("Whole board, or close up")
    LOOK = later("Inspect")
    BRUSH = later("Brush")
    MARKS = later("Danger marks")
    LOG = later("Log and timeline")
    TIMELINE = later("Chart and branches")
    LAB = later("Change traits")
    WHAT_IF = later("What if")
    HINT = later("Hint")
    SOLUTION = later("Show the solution")
    GUIDE = later("Field guide")
    HELP = later("Help")
    STORY = later("Story so far")
    SAVE = later("Save")
    EXPORT = later("Export scenario")
    MAKE_PUZZLE = later("Make a puzzle")
    QUICK_SAVE = later("Quick save")
    QUICK_LOAD = later("Quick load")
    SCREENSHOT = later("Screenshot")
    FULLSCREEN = later("Fullscreen")
    PAUSE = later("Pause")
    CONFIRM = later("Confirm")
    ERASE = later("Erase a letter")
    NEXT = later("Next control")
    PREVIOUS = later("Previous control")
    PAD_CONFIRM = later("Gamepad A")
    PAD_CANCEL = later("Gamepad B")

    @property
    def word(self) -> str:
        """A direction as `--moves` spells it, and any action as the settings do."""
        return "journal" if self is Action.LOG else self.name.lower().replace("_", "-")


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

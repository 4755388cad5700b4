"""What the player can be told to do."""

STEP, LIFT, DROP, THROW, UNLOAD, STOW, SAIL, SWITCH_ON, PUT, CLEAR, PAINT, CLEAR_ALL, SET = range(13)

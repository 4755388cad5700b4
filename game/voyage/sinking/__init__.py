"""Sinking islands: from a task and a seed to a scenario on which a pair can be saved unhurt."""

"""The Voyage: a run from island to island, with no window. It names no species, task or boon."""

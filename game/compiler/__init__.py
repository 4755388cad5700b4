"""Compiles the rules with Numba, in child processes and once, and keeps the result in the user's cache."""

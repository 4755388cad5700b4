"""Compiles the rules with Numba, in a child process and once, and keeps the result in the user's cache."""

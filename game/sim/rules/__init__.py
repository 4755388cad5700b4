"""The rules. They read the world and emit events, and run unchanged as plain Python or compiled.

So they keep to what Numba can compile without its allocator: integers, indexing, and calls to each other.
A cell is an index into the board, and NOWHERE (0, always a wall) stands for none.
"""

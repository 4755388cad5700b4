"""Speed and memory, as ratios taken in one run: `python -m tools.benchmark [PART...]`.

It needs a C compiler and a POSIX system; the Mesa row needs the `bench` extra. The parts about the window draw to
SDL's dummy driver unless SDL_VIDEODRIVER says otherwise.
"""

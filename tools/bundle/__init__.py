"""Builds dist/wildgrid/, a folder that runs with no Python and no compiler: `python -m tools.bundle`."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
WORK = ROOT / "build"
LIBRARY, ICON = WORK / "rules.library", WORK / "wildgrid.png"
LEFT_OUT = (
    *("numba", "llvmlite", "game.compiler.jit", "game.compiler.translator"),
    *("scipy", "pandas", "matplotlib", "tkinter", "pytest", "mypy", "setuptools", "pkg_resources", "cffi", "readline"),
    *("zstandard.backend_cffi", "zstandard._cffi", "PIL._avif", "PIL._imagingtk", "numpy.f2py", "numpy.testing"),
    *("ssl", "_ssl", "_hashlib", "_bz2", "_lzma", "_uuid"),  # Each would bring a library of the system's.
)
# The names of the world's months, the fonts that the game never opens, and what a newer system's graphics driver
# must have its own version of.
UNUSED_FILES = re.compile(r"locale-data.(?!root)|font_source.*\.otf$|SourceSerifPro-(?!Bold\.)|libstdc\+\+|libgcc_s")

"""Builds dist/wildgrid/, a folder that runs without Python: `python -m tools.bundle`. It needs the `tools` extra."""

import os
import subprocess
import tempfile
from pathlib import Path

import PyInstaller.__main__

from game.compiler.cache import COMPILERS

ROOT = Path(__file__).parents[1]
# The cache of compiled rules is named after their source files.
HOOK = 'module_collection_mode = "py"\n'
UNUSED = ("scipy", "pandas", "tkinter", "pytest", "mypy")
TRIAL = (
    "mod new mine --sprites",
    "sim island --mod mine --turns 3 --engine compiled --save trial.wildgrid --png trial.png --plot plot.png",
    "verify trial.wildgrid --engine python",
    "sim sea --runs 2 --jobs 2 --language pl --gif sea.gif",
    "mod translate mine cs",
    "mod check mine --sheet sheet.png",
)


def build() -> Path:
    work, hooks = ROOT / "build", ROOT / "build/hooks"
    hooks.mkdir(parents=True, exist_ok=True)
    (hooks / "hook-game.py").write_text(HOOK)
    options = [
        *("--name=wildgrid", "--noconfirm", "--log-level=WARN", f"--paths={ROOT}", f"--additional-hooks-dir={hooks}"),
        *(f"--add-data={ROOT / 'assets'}{os.pathsep}assets", "--collect-data=font_source_sans_pro"),
        "--collect-data=font_source_serif_pro",
        *(f"--copy-metadata={package}" for package in COMPILERS),
        *(f"--exclude-module={module}" for module in UNUSED),
        *(f"--distpath={ROOT / 'dist'}", f"--workpath={work}", f"--specpath={work}"),
    ]
    PyInstaller.__main__.run([str(ROOT / "game/__main__.py"), *options])
    return ROOT / "dist/wildgrid"


def try_out(folder: Path) -> None:
    """A file that was left out shows only when it is needed."""
    with tempfile.TemporaryDirectory() as elsewhere:
        env = os.environ | {"WILDGRID_HOME": elsewhere}
        for command in TRIAL:
            words = [folder / "wildgrid", *command.split()]
            subprocess.run(words, cwd=elsewhere, env=env, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    try_out(built := build())
    print(f"Built and tried {built}")

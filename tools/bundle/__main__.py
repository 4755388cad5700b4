"""It needs the `tools` extra, and builds for the system that it is run on."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pygame
import PyInstaller.__main__

from game import folders
from tools.bundle import ICON, LEFT_OUT, LIBRARY, ROOT, WORK, licences

TRIAL = (
    "mod new mine --sprites",
    "sim island --mod mine --turns 3 --engine compiled --save trial.wildgrid --png trial.png --plot plot.png",
    "verify trial.wildgrid --engine python",
    "sim sea --runs 2 --jobs 2 --language pl --gif sea.gif",
    "mod translate mine cs",
    "mod check mine --sheet sheet.png",
    "voyage --bot careful --seed 1 --json",
)
SAME_GAMES = ("sim wilds --seed 1 --turns 30 --json", "sim heath --seed 2 --turns 30 --json", "sim sea --seed 3 --json")


def build() -> Path:
    WORK.mkdir(exist_ok=True)
    subprocess.run([sys.executable, "-m", "tools.bundle.rules", str(LIBRARY)], cwd=ROOT, check=True)
    pygame.image.save(pygame.image.load_sized_svg(folders.ASSETS / "base/sprites/icons/logo.svg", (256, 256)), ICON)
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={ROOT / 'dist'}", f"--workpath={WORK}"]
    PyInstaller.__main__.run([str(Path(__file__).with_name("wildgrid.spec")), *options])
    folder = ROOT / "dist/wildgrid"
    if sys.platform == "linux":
        strip(folder)
    shutil.copy(ICON, folder)
    licences.gather(folder / "licences", set(LEFT_OUT))
    return folder


def strip(folder: Path) -> None:
    """Of the symbols for a debugger. The libraries that wheels carry have been patched, and would not survive it."""
    libraries = [file for file in folder.rglob("*.so*") if not file.is_symlink() and file.parent.suffix != ".libs"]
    subprocess.run(["strip", "--strip-debug", *libraries], check=True)


def try_out(folder: Path) -> None:
    """A file that was left out shows only when it is needed. The source's plain rules must give the same games."""
    program = folder / ("wildgrid-cli" if sys.platform == "win32" else "wildgrid")
    with tempfile.TemporaryDirectory() as elsewhere:
        env = os.environ | {"WILDGRID_HOME": elsewhere}

        def output(start: list[object], command: str, **more: str) -> bytes:
            return subprocess.run(
                [*start, *command.split()], cwd=elsewhere, env=env | more, stdout=subprocess.PIPE, check=True
            ).stdout

        for command in TRIAL:
            output([program], command)
        for command in SAME_GAMES:
            ours = output([sys.executable, "-m", "game"], f"{command} --engine python", PYTHONPATH=str(ROOT))
            if output([program], f"{command} --engine compiled") != ours:
                sys.exit(f"The bundle plays another game than the source does: wildgrid {command}")


if __name__ == "__main__":
    try_out(built := build())
    size = sum(file.lstat().st_size for file in built.rglob("*") if not file.is_dir())
    print(f"Built and tried {built}: {size / 1e6:.0f} MB")

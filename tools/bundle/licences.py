"""Gathers the licences of Python and of each package that the bundle carries."""

import re
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

NOTICE = re.compile(r"licen[cs]e|copying|notice|lgpl|ofl", re.IGNORECASE)
OF_PYGAME = (
    "pygame-ce brings SDL and its libraries for pictures, fonts and sound, each as a file that can be replaced.\n"
    "Their licences are in docs/licenses of its source: https://github.com/pygame-community/pygame-ce"
)


def carried(name: str, left_out: set[str]) -> dict[str, metadata.Distribution]:
    """What a package needs, and what those need."""
    found = {}
    for needed in map(Requirement, metadata.requires(name) or ()):
        if needed.name not in left_out and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            found |= {needed.name: metadata.distribution(needed.name)} | carried(needed.name, left_out)
    return found


def gather(folder: Path, left_out: set[str]) -> None:
    lines = []
    for name, package in sorted(carried("wildgrid", left_out).items()):
        for file in package.files or ():
            if NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc") and ".." not in file.parts:
                (target := folder / name / "-".join(file.parts[1:])).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), target)
        terms = (
            package.metadata["License-Expression"] or (package.metadata["License"] or "see its files").splitlines()[0]
        )
        lines.append(f"{name} {package.version}: {terms}")
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    shutil.copy(next(file for place in places for file in place.glob("LICENSE*.txt")), folder / "python.txt")
    for notice in Path("/usr/share/doc").glob("libffi[0-9]*/copyright"):  # Elsewhere, Python's own covers it.
        shutil.copy(notice, folder / "libffi.txt")
    (folder / "README.txt").write_text(
        "\n".join(["Wildgrid carries Python and these packages.", "", *lines, "", OF_PYGAME, ""]), "utf-8"
    )

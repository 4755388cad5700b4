"""The README's commands and the tests on Windows Python: `python -m tools.wine FOLDER [PYTEST OPTION ...]`.

It needs `wine` and `micromamba`. Python, its packages and Wine's drive are kept in FOLDER for the next time.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.wheels import ROOT, needs, pip_for

PYTHON = "3.11"
COMMANDS = (
    "sim classic --seed 1 --turns 20",
    "mod new mine --sprites --install",
    "mod check mine",
    "sim sea --runs 4 --jobs 2 --turns 5 --csv sea.csv --plot sea.png --gif sea.gif --language pl",
)
CROSSING = "sim island --no-mods --seed 1 --turns 40 --json --engine {} --save {}.wildgrid"


def set_up(folder: Path) -> list[str]:
    """Returns the command that starts Windows Python."""
    python = folder / "python"
    if not (python / "python.exe").exists():
        create = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge", "-p", str(python)]
        subprocess.run([*create, f"python={PYTHON}"], check=True)
    wanted = [*needs("windows", PYTHON, "test"), "colorama"]  # which pytest and tqdm need only on Windows
    packages, stamp = python / "Lib/site-packages", folder / "installed.json"
    if not stamp.exists() or json.loads(stamp.read_text()) != wanted:
        subprocess.run(
            [*pip_for("windows", PYTHON, "install"), "--upgrade", f"--target={packages}", *wanted], check=True
        )
        stamp.write_text(json.dumps(wanted))
    (packages / "wildgrid.pth").write_text(f"Z:{ROOT}\n")
    return ["wine", str(python / "python.exe")]


def main(folder: Path, pytest_options: list[str]) -> int:
    windows, here = set_up(folder), [sys.executable]
    env = os.environ | {"WINEPREFIX": str(folder / "prefix"), "WINEDEBUG": "-all"}
    env["WINEDLLOVERRIDES"] = "ucrtbase=n,b"  # Wine's own C library lacks functions that NumPy calls.
    with tempfile.TemporaryDirectory() as scratch:

        def game(python: list[str], command: str) -> str:
            print("Windows:" if python is windows else "Here:", "wildgrid", command, flush=True)
            own = env | {"WILDGRID_HOME": "home"} | ({"PYTHONPATH": str(ROOT)} if python is here else {})
            words = [*python, "-m", "game", *command.split()]
            # Wine hands Python a usable stream only for a pipe.
            done = subprocess.run(words, cwd=scratch, env=own, input="", capture_output=True, errors="replace")
            if done.returncode:
                sys.exit(f"It ended with status {done.returncode}.\n{done.stdout}{done.stderr}")
            return done.stdout

        for command in COMMANDS:
            game(windows, command)
        ours = json.loads(game(here, CROSSING.format("python", "here")))
        if json.loads(game(windows, CROSSING.format("compiled", "there"))) != ours:
            sys.exit("The same seed gave another game on Windows.")
        game(windows, "verify here.wildgrid --engine python")
        game(here, "verify there.wildgrid --engine python")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*windows, "-m", "pytest", *pytest_options], cwd=ROOT, env=env, **pipes) as tests:
        while output := tests.stdout.read1():
            print(output.decode(errors="replace"), end="", flush=True)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]) if sys.argv[1:] else __doc__)

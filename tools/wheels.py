"""Checks that every dependency has a wheel on each system and Python: `python -m tools.wheels [SYSTEM ...]`."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_GLIBCS = ("manylinux_2_28", "manylinux_2_27", "manylinux_2_26", "manylinux_2_17", "manylinux2014")
SYSTEMS = {  # sys_platform, platform_machine, and the wheels' tags
    "windows": ("win32", "AMD64", ["win_amd64"]),
    "windows-arm": ("win32", "ARM64", ["win_arm64"]),
    "mac": ("darwin", "arm64", ["macosx_14_0_arm64"]),
    "mac-intel": ("darwin", "x86_64", ["macosx_13_0_x86_64"]),
    "linux": ("linux", "x86_64", [f"{glibc}_x86_64" for glibc in _GLIBCS]),
    "linux-arm": ("linux", "aarch64", [f"{glibc}_aarch64" for glibc in _GLIBCS]),
}


def needs(system: str, python: str, extra: str = "") -> list[str]:
    """pip judges markers by the machine that it runs on, whatever `--platform` says, so they are judged here."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    platform, machine, _ = SYSTEMS[system]
    there = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    wanted = map(Requirement, project["dependencies"] + project["optional-dependencies"].get(extra, []))
    return [f"{one.name}{one.specifier}" for one in wanted if not one.marker or one.marker.evaluate(there)]


def pip_for(system: str, python: str, verb: str) -> list[str]:
    options = [f"--python-version={python}", *(f"--platform={tag}" for tag in SYSTEMS[system][2])]
    return [sys.executable, "-m", "pip", verb, "--quiet", "--only-binary=:all:", *options]


def main(systems: list[str]) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for system in systems or SYSTEMS:
            for python in PYTHONS:
                wanted = needs(system, python)
                command = [*pip_for(system, python, "download"), "--dest", folder, *wanted]
                done = subprocess.run(command, capture_output=True, text=True)
                engine = "compiled" if any(one.startswith("numba") for one in wanted) else "plain engine only"
                verdict = done.stderr.splitlines()[-1] if done.returncode else engine
                print(f"{system:<12}{python:<6}{verdict}", flush=True)
                failures += bool(done.returncode)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Builds dist/wildgrid/, a folder that runs without Python: `python -m tools.bundle`. It needs the `tools` extra."""

import os
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).parents[1]
# Numba compiles from functions whose source files exist, and names its cache after them.
HOOK = 'module_collection_mode = "py"\n'

if __name__ == "__main__":
    hooks = ROOT / "build/hooks"
    hooks.mkdir(parents=True, exist_ok=True)
    (hooks / "hook-game.py").write_text(HOOK)
    PyInstaller.__main__.run(
        [
            *(str(ROOT / "game/__main__.py"), "--name=wildgrid", "--noconfirm", "--log-level=WARN"),
            *(f"--paths={ROOT}", f"--additional-hooks-dir={hooks}", f"--add-data={ROOT / 'assets'}{os.pathsep}assets"),
            *("--collect-data=font_source_sans_pro", "--copy-metadata=numba"),
            *(f"--exclude-module={unused}" for unused in ("scipy", "pandas", "PIL", "tkinter", "pytest", "mypy")),
            *(f"--distpath={ROOT / 'dist'}", f"--workpath={ROOT / 'build'}", f"--specpath={ROOT / 'build'}"),
        ]
    )
    print(f"Built {ROOT / 'dist/wildgrid'}")

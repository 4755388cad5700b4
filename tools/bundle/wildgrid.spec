# PyInstaller's recipe. `python -m tools.bundle` makes the library and the icon first, and then runs it.
import sys

from PyInstaller.utils.hooks import collect_data_files

from tools.bundle import ICON, LEFT_OUT, LIBRARY, ROOT, UNUSED_FILES

fonts = [file for package in ("font_source_sans_pro", "font_source_serif_pro") for file in collect_data_files(package)]
found = Analysis(
    [str(ROOT / "game/__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "assets"), (str(LIBRARY), "."), *fonts],
    excludes=list(LEFT_OUT),
)
found.datas = [file for file in found.datas if not UNUSED_FILES.search(file[0])]
found.binaries = [file for file in found.binaries if not UNUSED_FILES.search(file[0])]
code = PYZ(found.pure)


def program(name, console):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=None if sys.platform == "linux" else str(ICON))


# On Windows a program has a console or has none, so the commands get one of their own.
programs = [program("wildgrid", False), *([program("wildgrid-cli", True)] if sys.platform == "win32" else [])]
folder = COLLECT(*programs, found.binaries, found.datas, name="wildgrid")
if sys.platform == "darwin":
    BUNDLE(folder, name="Wildgrid.app", icon=str(ICON), info_plist={"NSHighResolutionCapable": True})

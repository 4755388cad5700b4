"""The folder of compiled rules. It appears whole or not at all, and is sealed, as damaged machine code would crash."""

import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from game import folders

COMPILERS = ("numba", "llvmlite", "numpy")
_SEAL = "seal"
_FOLDERS_KEPT = 6


def folder() -> Path:
    """Its name stands for everything that goes into the code."""
    # These are slow to import, and not needed for the first frame.
    from importlib import metadata

    from llvmlite import binding

    versions = [sys.version, *map(metadata.version, COMPILERS)]
    overrides = [os.environ.get(f"NUMBA_{name}") for name in ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")]
    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    digest = hashlib.sha256(ascii((versions, overrides, processor)).encode())
    package = Path(__file__).resolve().parents[1]
    for source in sorted(
        [
            *package.glob("sim/**/*.py"),
            *package.glob("compiler/*.py"),
            *(
                package / "solver" / f"{name}.py"
                for name in ("workspace", "estimate", "rescue_estimate", "kernel", "survey")
            ),
        ]
    ):
        digest.update(source.read_bytes())
    return folders.cache_folder() / f"rules-{digest.hexdigest()[:16]}"


def is_usable(compiled: Path) -> bool:
    try:
        return (compiled / _SEAL).read_bytes() == _digest(compiled)
    except OSError:
        return False


def workshop() -> Path:
    """An empty folder to compile into: in the cache if that can be written."""
    try:
        folders.cache_folder().mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix="rules-", dir=folders.cache_folder()))
    except OSError:
        return Path(tempfile.mkdtemp(prefix="wildgrid-rules-"))


def publish(built: Path, target: Path) -> Path:
    """Moves a finished build into the cache, and returns where to load it from."""
    (built / _SEAL).write_bytes(_digest(built))
    if not is_usable(target):
        shutil.rmtree(target, ignore_errors=True)
    try:
        built.rename(target)
        for stale in sorted(target.parent.glob("rules-*"), key=os.path.getmtime)[:-_FOLDERS_KEPT]:
            shutil.rmtree(stale, ignore_errors=True)
    except OSError:
        pass  # Another launch was first, or the cache is read-only.
    return target if is_usable(target) else built


def object_files(compiled: Path) -> list[Path]:
    return sorted(compiled.glob("*.o"))


def _digest(compiled: Path) -> bytes:
    return hashlib.sha256(b"".join(file.read_bytes() for file in object_files(compiled))).digest()

"""Links the rules into a library for any processor of this kind. It runs as a process of its own."""

import os
import platform
import subprocess
import sys
from pathlib import Path

# Numba reads these as it is imported.
os.environ |= {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}

from llvmlite import binding

from game.compiler import jit, translator

PROCESSOR = "aarch64" if platform.machine().lower() in ("arm64", "aarch64") else "x86_64"
# As LLVM and as Zig name the system. Zig's linker is the same on all three, and comes as a wheel.
LLVM_SYSTEM, ZIG_SYSTEM, SUFFIX = {
    "win32": ("w64-windows-gnu", "windows-gnu", ".dll"),
    "darwin": ("apple-macosx11.0", "macos.11.0", ".dylib"),
}.get(sys.platform, ("unknown-linux-gnu", "linux-gnu.2.17", ".so"))


def link(library: Path) -> None:
    functions = [function for share in jit.SHARES for function in share]
    list(jit.translate(functions))
    module = translator.optimised(functions)
    target = binding.Target.from_triple(f"{PROCESSOR}-{LLVM_SYSTEM}")
    machine = target.create_target_machine(cpu="generic", opt=2, reloc="pic", codemodel="small")
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    for function in module.functions:
        if sys.platform == "win32" and not function.is_declaration and function.linkage != binding.Linkage.internal:
            function.storage_class = binding.StorageClass.dllexport
    code, linked = library.with_suffix(".o"), library.with_suffix(SUFFIX)
    code.write_bytes(machine.emit_object(module))
    options = ["-shared", "-s", "-target", f"{PROCESSOR}-{ZIG_SYSTEM}", str(code), "-o", str(linked)]
    subprocess.run([sys.executable, "-m", "ziglang", "cc", *options], check=True)
    linked.replace(library)


if __name__ == "__main__":
    link(Path(sys.argv[1]))

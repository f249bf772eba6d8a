"""Compiles the hot modules: every engine module that imports `cython`."""

import os
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
# -O3 vectorises the many-board kernel. No flag may tie a wheel to the processor that built it.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0"]

extensions = cythonize(
    [
        Extension(".".join(path.with_suffix("").parts), [str(path)], extra_compile_args=FLAGS)
        for path in sorted(Path("engine").rglob("*.py"))
        if re.search(r"^import cython$", path.read_text("utf-8"), re.MULTILINE)
    ],
    build_dir="build",
    compiler_directives=DIRECTIVES,
)
for extension in extensions:
    extension.optional = True  # without a C compiler, the same source runs as plain Python

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})

"""Array types for compiled modules: these in Python, and C views (native.pxd) once compiled.

A compiled module takes them, like anything else declared in a .pxd, in two ways:

    if cython.compiled:
        from cython.cimports.engine.native import Ints
    else:
        from engine.native import Ints
"""

from array import array
from typing import TypeAlias

Bytes: TypeAlias = bytearray
ConstBytes: TypeAlias = bytes | bytearray
Shorts: TypeAlias = "array[int]"  # type code "h"
Ints: TypeAlias = "array[int]"  # type code "i"
Words: TypeAlias = "array[int]"  # type code "Q"
Floats: TypeAlias = "array[float]"  # type code "f"
Lanes: TypeAlias = int  # 64 bits, one for each of as many boards
Index: TypeAlias = int

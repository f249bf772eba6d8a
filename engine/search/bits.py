"""Bit tricks that need no processor's own instruction."""

from array import array

import cython

if not cython.compiled:
    from engine.native import Ints

# Powers of two leave distinct remainders by 67.
BIT_INDEX = cython.declare(Ints, array("i", [0, *sorted(range(66), key=lambda b: pow(2, b, 67))]))


def lowest(bits: cython.ulonglong) -> cython.int:
    """The index of the lowest bit that is set."""
    return BIT_INDEX[(bits & ~(bits - 1)) % 67]

cimport cython

from engine.logic.grid cimport Arena, Grid
from engine.logic.terms cimport Numbers


@cython.final
cdef class Implications(Arena):
    cdef Grid grid
    cdef int weak_from, strong_from, strong_to, counted_to, reached, emptied
    cdef bint dynamic
    cdef Numbers facts, depth, parent, reason, empty, _gone

    cdef void spread(self, int assumption, int reach) noexcept
    cdef void _clear(self) noexcept
    cdef void _add(self, int fact, int parent, int reason, int depth) noexcept
    cdef void _rule_out(self, int fact) noexcept
    cdef void _force(self, int fact) noexcept
    cdef list path(self, int fact)

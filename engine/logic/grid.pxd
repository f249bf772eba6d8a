cimport cython

from engine.logic.terms cimport Numbers


cdef class Arena:
    cdef list _blocks
    cdef Numbers zeros(self, Py_ssize_t count) except NULL


@cython.final
cdef class Houses(Arena):
    cdef Numbers cells, first_rule


@cython.final
cdef class Grid(Arena):
    cdef readonly object shape
    cdef readonly int side, size, kinds, total, empty, broken
    cdef Houses houses
    cdef Numbers filled, gaps, met, lowest_single
    cdef Numbers cell, value, rules
    cdef Numbers members, start, end, count

    cdef void _fill(self, int cell, int value) noexcept
    cdef bint _allows(self, int cell, int value) noexcept
    cdef void _list_candidates(self) except *
    cdef void _recount(self, int rule, int kind) noexcept
    cpdef void remove(self, int candidate) noexcept
    cpdef void place(self, int candidate) noexcept
    cdef int rule_at(self, int cell, int kind, int value) noexcept
    cpdef int find(self, int cell, int value) noexcept
    cpdef int link(self, int one, int other) noexcept
    cdef int partner(self, int candidate, int rule) noexcept
    cdef bint confined(self, int rule, int kind) noexcept
    cpdef list members_of(self, int rule)
    cdef list seeing(self, list group)

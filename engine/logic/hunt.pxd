cimport cython

from engine.logic.grid cimport Grid


@cython.final
cdef class Rung:
    cdef readonly object find
    cdef readonly tuple keys
    cdef readonly int floor
    cdef int size


@cython.final
cdef class Finding:
    cdef readonly Rung rung
    cdef readonly str key
    cdef readonly int rating, length, place
    cdef readonly list remove
    cdef readonly tuple proof


@cython.final
cdef class Hunt:
    cdef readonly Grid grid
    cdef readonly object monitor
    cdef public object solution
    cdef str key, _wanted
    cdef list _all
    cdef Finding _best
    cdef Rung _rung
    cdef int _rating, _length, _effort, _unchecked

    cpdef Finding simplest(self, tuple ladder, int ceiling)
    cdef void _climb(self, Rung rung) except *
    cdef bint _beats(self, int rating, int length) noexcept
    cdef bint wants(self, int extra, int length) noexcept
    cdef int reach(self) noexcept
    cdef bint goes_on(self, int work) except -1
    cpdef void offer(
        self, str key, int extra, int length, int place, list remove, tuple proof
    ) except *


cdef int length_extra(int nodes) noexcept

cimport cython
from engine.native cimport Bytes, ConstBytes, Ints, Words
from engine.search.bits cimport BIT_INDEX

@cython.final
cdef class Kernel:
    cdef int side, size, words, unmet_count, head, tail
    cdef Ints members, starts, bases, slots, counts, weights, unmet, queue, trail, levels
    cdef Words live
    cdef Bytes values
    cdef ConstBytes guide
    cdef public bint naked_singles
    cdef readonly int mark, filled, depth, event, failed
    cdef readonly long long steps, guesses, backtracks

    cdef void put(self, int cell, int value) noexcept
    cpdef void settle(self) noexcept
    cdef void undo(self, int mark) noexcept
    cdef void forbid(self, int cell, int value) noexcept
    cdef int _step(self) noexcept nogil
    cdef bint _force(self) noexcept nogil
    cdef int _tightest(self) noexcept nogil
    cdef void _guess(self, int constraint) noexcept nogil
    cdef void _backtrack(self) noexcept nogil
    cdef void _unwind(self, int mark) noexcept nogil
    cdef void _place(self, int cell, int value, int event) noexcept nogil
    cdef inline void _meet(self, int constraint, int kept) noexcept nogil
    cdef void _strike(self, int cell, int value, int event) noexcept nogil
    cdef inline void _drop(self, int constraint, int slot) noexcept nogil
    cdef inline int _toggle(self, int constraint, int slot, int change) noexcept nogil
    cdef inline int _next_slot(self, int constraint, int slot) noexcept nogil
    cdef inline int _cell(self, int constraint, int slot) noexcept nogil
    cdef inline int _value(self, int constraint, int slot) noexcept nogil

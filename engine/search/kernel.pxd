cimport cython
from engine.native cimport Bytes, ConstBytes, Index, Ints, Words
from engine.search.bits cimport BIT_INDEX

@cython.final
cdef class Kernel:
    cdef Index side, size, words, unmet_count, head, tail
    cdef Ints members, starts, bases, slots, counts, weights, unmet, queue, trail, levels
    cdef Words live
    cdef Bytes values
    cdef ConstBytes guide
    cdef public bint naked_singles
    cdef readonly Index mark, filled, depth, event, failed
    cdef readonly long long steps, guesses, backtracks

    cdef inline bint is_open(self, Index candidate) noexcept nogil
    cdef void put(self, Index cell, Index value) noexcept
    cpdef void settle(self) noexcept
    cdef void undo(self, Index mark) noexcept
    cdef void forbid(self, Index cell, Index value) noexcept
    cdef Index _step(self) noexcept nogil
    cdef bint _force(self) noexcept nogil
    cdef Index _tightest(self) noexcept nogil
    cdef void _guess(self, Index constraint) noexcept nogil
    cdef void _backtrack(self) noexcept nogil
    cdef void _unwind(self, Index mark) noexcept nogil
    cdef void _place(self, Index cell, Index value, Index event) noexcept nogil
    cdef inline unsigned long long _rivals(self, Index constraint, Index word, Index slot) noexcept nogil
    cdef inline void _strike(self, Index cell, Index value, Index event) noexcept nogil
    cdef inline void _drop(self, Index constraint, Index slot) noexcept nogil
    cdef inline Index _toggle(self, Index constraint, Index slot, Index change) noexcept nogil
    cdef inline Index _next_slot(self, Index constraint, Index slot) noexcept nogil
    cdef inline Index _cell(self, Index constraint, Index slot) noexcept nogil
    cdef inline Index _value(self, Index constraint, Index slot) noexcept nogil

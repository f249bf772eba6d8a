from engine.native cimport Index, Lanes

cdef class Sweep:
    cdef Lanes padding  # puts the planes on a 16-byte boundary
    cdef Lanes[1620] can, later
    cdef Lanes[162] earlier, claimed, single, pair, settled, chosen
    cdef Lanes[108] triads
    cdef Lanes[2] dead, moved, unsolved

    cdef void sweep(self) noexcept nogil
    cdef void rule_out(self) noexcept nogil
    cdef inline void _prepare(self) noexcept nogil
    cdef inline void _gather(self, Index plane, Index corner, Index box) noexcept nogil
    cdef inline Lanes _alone(self, Index plane, Index at) noexcept nogil
    cdef inline Lanes _open(self, Index plane, Index at) noexcept nogil
    cdef inline void _match(self, Index first, Index gap) noexcept nogil
    cdef inline void _scatter(self, Index plane, Index corner, Index box) noexcept nogil
    cdef inline Lanes _narrow(self, Index plane, Index at, Lanes allowed) noexcept nogil
    cdef inline void _tally(self) noexcept nogil
    cdef inline Lanes _majority(self, Lanes a, Lanes b, Lanes c) noexcept nogil

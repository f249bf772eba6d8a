from engine.native cimport Bytes, Index, Ints, Lanes
from engine.search.lanes cimport LaneSearch

cdef class LaneDigger(LaneSearch):
    cdef Bytes grids, puzzles, orders, tried, cursor
    cdef Ints bans

    cdef void rule_out(self) noexcept nogil
    cdef void _ban(self, Index board, Index at) noexcept nogil
    cdef bint go_again(self, Index board) noexcept nogil
    cdef Index _set_group(self, Index board, bint given) noexcept nogil

from engine.native cimport Bytes, Index
from engine.search.lanes cimport LaneSearch

cdef class LaneDigger(LaneSearch):
    cdef Bytes grids, puzzles, orders, tried

    cdef bint go_again(self, Index board) noexcept nogil
    cdef Index _set_group(self, Index board, bint given) noexcept nogil

from engine.native cimport ConstBytes

cdef class Dice:
    cdef object seed
    cdef ConstBytes block
    cdef int blocks, used

    cpdef int below(self, int limit) except -1

from engine.native cimport Ints

cdef Ints BIT_INDEX

cdef int lowest(unsigned long long bits) noexcept nogil

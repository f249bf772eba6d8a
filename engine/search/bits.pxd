from engine.native cimport Ints

cdef int lowest(unsigned long long bits) noexcept nogil

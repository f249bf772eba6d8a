cdef enum:
    CELL, ROW, COLUMN, BOX, KINDS
    NONE = -1

ctypedef int* Numbers

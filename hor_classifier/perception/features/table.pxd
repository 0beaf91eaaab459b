cimport cython

@cython.final
cdef class FeatureTable:
    cdef Py_ssize_t[::1] _columns
    cdef double[:, ::1] _values
    cdef Py_ssize_t _width, _row, _next

    cdef start(self, Py_ssize_t rows)
    cdef next_row(self)
    @cython.locals(column=Py_ssize_t)
    cdef add(self, double value)

cimport cython

@cython.final
cdef class Spline:
    cdef double[:, ::1] _knots
    cdef double[:, :, ::1] _effects, _slopes
    cdef double[::1] _intercept

    @cython.locals(scores=double[:, ::1], knot=Py_ssize_t, total=double, value=double, rise=double)
    cdef _scores(self, const double[:, :] X)

cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry

cdef Py_ssize_t BINS
cdef double MIN_RANGE, MAX_RANGE, MIN_INCREMENT, LIMIT_MARGIN, SEAM

@cython.final
cdef class RangeImage:
    cdef readonly double[::1] ranges
    cdef readonly Py_ssize_t count
    cdef readonly double first_bearing, increment
    cdef readonly bint is_reversed, is_circle

    cdef _silence(self, double range_min, double range_max)
    cpdef Py_ssize_t beam_at(self, double bearing)
    cpdef double range_at(self, double bearing)
    cdef Py_ssize_t beam_in_bin(self, Py_ssize_t number)
    cdef double range_in_bin(self, Py_ssize_t number)

cdef Py_ssize_t bin_of(double complex point)
cdef Py_ssize_t bin_count()

@cython.locals(count=Py_ssize_t, turn=Py_ssize_t, increment=double)
cdef _checked_ranges(scan)

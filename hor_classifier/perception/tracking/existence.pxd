cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.range_image cimport RangeImage

cdef Py_ssize_t PROBES
cdef double HALF_BODY, LOOK, UNKNOWN_SHADOW

@cython.final
cdef class View:
    cdef public double visibility, unobstructed, hidden, empty

@cython.final
cdef class Existence:
    cdef double _in_the_open, _in_silence, _lifetime

    cpdef double predicted(self, double existence, double dt)
    cpdef double after_a_miss(self, double existence, double visibility, double dt)
    cdef expose(self, View view, double share)
    @cython.locals(distance=double, step=double)
    cpdef View look(self, RangeImage image, double complex place, double spread)

cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage

cdef Py_ssize_t CAPACITY, SIDE, MAX_REVIEWED
cdef double CELL, REACH, FILLING, CLEARING, SILENT_CLEARING, PASSED, REVIEW, FAR_AWAY

@cython.final
cdef class StaticMap:
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t _reviewed
    cdef short[::1] _index
    cdef double complex[::1] _centres
    cdef double[::1] _fills, _marked
    cdef double _time, _step

    cpdef clear(self)
    @cython.locals(fill=double)
    cpdef double at(self, double complex point)
    cpdef begin(self, double dt)
    cpdef mark(self, double complex point)
    @cython.locals(wanted=Py_ssize_t, cell=Py_ssize_t, interval=double, is_displaced=bint)
    cpdef review(self, RangeImage image, Pose from_ground, double dt)
    @cython.locals(cell=Py_ssize_t)
    cdef inline Py_ssize_t _find(self, double complex centre) except -2
    cdef _remove(self, Py_ssize_t cell)

cdef double complex _centre_of(double complex point)
cdef Py_ssize_t _slot_of(double complex centre)
@cython.locals(number=Py_ssize_t)
cdef Py_ssize_t _cell_number(double coordinate)
@cython.locals(distance=double, half_angle=double, rate=double)
cdef double _emptying(RangeImage image, double complex place)

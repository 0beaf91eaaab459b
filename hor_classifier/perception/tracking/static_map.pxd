cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Part
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage

cdef Py_ssize_t CAPACITY, SIDE, FEWEST_REVIEWED, MOST_REVIEWED
cdef double WRITTEN_WITHIN, MARGIN
cdef double CELL, REACH, FILLING, CLEARING, SILENT_CLEARING, FADING, PASSED, REVIEW, FAR_AWAY

@cython.final
cdef class StaticMap:
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t _reviewed, _round
    cdef short[::1] _index
    cdef Py_ssize_t[::1] _columns, _rows, _rounds
    cdef double[::1] _fills
    cdef double _step

    cpdef clear(self)
    @cython.locals(fill=double)
    cpdef double at(self, double complex point)
    @cython.locals(part=Part, measured=double)
    cdef write(self, list parts, RangeImage image, Pose scanner, list walking)
    cpdef begin(self, double dt)
    cpdef mark(self, double complex point)
    @cython.locals(wanted=Py_ssize_t, cell=Py_ssize_t, interval=double, column=Py_ssize_t)
    @cython.locals(row=Py_ssize_t)
    cpdef review(self, RangeImage image, Pose from_ground, double dt)
    @cython.locals(cell=Py_ssize_t, is_there=bint)
    cdef inline Py_ssize_t _find(self, Py_ssize_t column, Py_ssize_t row) except -2
    @cython.locals(last=Py_ssize_t)
    cdef _remove(self, Py_ssize_t cell)

@cython.locals(part=Part)
cdef bint _is_clear(double complex point, list parts)
cdef Py_ssize_t _slot(Py_ssize_t column, Py_ssize_t row)
@cython.locals(number=Py_ssize_t)
cdef Py_ssize_t _number(double coordinate)
@cython.locals(half_angle=double)
cdef double _emptying(RangeImage image, double complex place, double distance)

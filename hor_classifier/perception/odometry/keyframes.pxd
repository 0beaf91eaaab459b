cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage

cdef Py_ssize_t PROBES
cdef double MIN_SPREAD, PASSED, HIT, EXACT

@cython.final
cdef class Keyframe:
    cdef Pose pose
    cdef double drift
    cdef RangeImage _image

    @cython.locals(beam=Py_ssize_t, measured=double)
    cdef inline double range_at(self, double bearing)

@cython.final
cdef class Place:
    cdef double free, silent, occupied, unmoved, was_free
    cdef double complex _point
    cdef double _half_width, _bearing, _distance, _step, _was_silent
    cdef bint _is_occupied, is_unmoved
    cdef Pose _viewpoint

    cdef reset(self, double complex point, double half_width)
    cdef look_from(self, Keyframe keyframe)
    @cython.locals(passed=int, silent=int, probe=Py_ssize_t, is_touched=bint)
    cdef _probe(self, Keyframe keyframe)
    cdef count(self, double weight)

cdef double _miss(double measured, double distance)

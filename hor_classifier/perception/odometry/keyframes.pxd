cimport cython
from libc cimport math

from hor_classifier.perception cimport range_image
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage

cdef Py_ssize_t PROBES
cdef double PASSED, HIT, EXACT

@cython.final
cdef class PlaceHistory:
    cdef double free, silent, occupied, unmoved

@cython.final
cdef class Keyframe:
    cdef RangeImage image
    cdef Pose from_ground
    cdef double blind_time

    @cython.locals(aside=Py_ssize_t, least_miss=double, inner_miss=double)
    cdef look_at(self, double complex place, double half_width, double weight, PlaceHistory seen)

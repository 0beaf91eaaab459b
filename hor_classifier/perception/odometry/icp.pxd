cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry, range_image
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef Py_ssize_t MAX_STEPS, TRIAL_TURNS
cdef double TOLERANCE, MAX_SLACK, SETTLED, LEVER, DAMPING, MIN_GRIP, HOLD, TANGENT_REACH
cdef double TRIAL_STEP, MAX_MISFIT

@cython.final
cdef class Match:
    cdef Pose pose
    cdef double support, grip

@cython.final
cdef class NormalEquations:
    cdef double xx, xy, xa, yy, ya, aa, xr, yr, ar

    cdef inline add(self, double x, double y, double a, double r, double weight)
    cdef double solve(self, Match match)

@cython.final
cdef class Surface:
    cdef RangeImage _image
    cdef double complex[::1] _points, _normals

    @cython.locals(segment=Segment)
    cdef _add(self, Segments segments)
    @cython.locals(reach=Py_ssize_t, ahead=Py_ssize_t, behind=Py_ssize_t)
    cdef inline double complex _normal(self, Segments segments, Segment segment, Py_ssize_t index)
    cdef inline Py_ssize_t _facing(self, double complex point)
    cdef Match match(self, double complex[::1] points, double length, Pose guess)
    @cython.locals(least=double, misfit=double)
    cdef Pose best_turn(self, double complex[::1] points, Pose guess)

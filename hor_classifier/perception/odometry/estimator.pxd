cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.odometry.icp cimport Match, Surface
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef Py_ssize_t ANCHORS
cdef double MAX_ANCHOR_RANGE, MIN_SUPPORT, FULL_GRIP, COASTING, ROBOT_ARM

@cython.final
cdef class MotionEstimator:
    cdef readonly Pose pose
    cdef readonly double confidence
    cdef Pose _key_pose
    cdef Surface _key
    cdef double _spin, _usual_fit
    cdef double complex _velocity
    cdef double complex[::1] _anchors

    cdef double moved_since_key(self)
    cdef set_key(self, Segments segments)
    cdef advance(self, double dt, Segments segments)
    @cython.locals(segment=Segment)
    cdef Match _match(self, Segments segments, Pose guess)
    @cython.locals(segment=Segment)
    cdef _spread_anchors(self, Segments segments, double length)

cdef double _length_of_a_return(Segment segment)

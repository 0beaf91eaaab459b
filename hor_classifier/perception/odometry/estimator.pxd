cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.odometry.deskew cimport Sweep
from hor_classifier.perception.odometry.icp cimport Match
from hor_classifier.perception.odometry.target cimport Target
from hor_classifier.perception.odometry.wheels cimport Wheels
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segments

cdef double ACCELERATION, MAX_SPIN, COASTING, SMOOTHING, MEASURED, KNOWN, DOUBTFUL, UNKNOWN
cdef double TURN_COASTING, DEVIATIONS, WHEEL_SLIP, WHEEL_JUMP, BLIND_SWAY

@cython.final
cdef class MotionEstimator:
    cdef readonly Pose pose
    cdef readonly double variance, drift
    cdef Pose _halfway
    cdef double complex _velocity
    cdef double _spin, _target_drift, _time_unseen, _time_skipped
    cdef Wheels _wheels
    cdef Sweep _sweep
    cdef Target _target
    cdef RangeImage _last_image

    cdef double confidence(self)
    cdef RangeImage advance(self, double dt, scan, Segments segments, Pose wheels)
    @cython.locals(target=Target)
    cdef renew_target(self, Segments segments)
    cdef bint _is_sent_again(self, Target target, RangeImage image)
    cdef _locate(self, Target target, Segments segments, double dt)
    cdef Pose _coasted(self, double time)
    cdef Pose _rolled(self, Pose coasted)
    cdef double _reach(self, double time)
    cdef _register(self, Target target, Pose coasted, Pose rolled, double dt)
    cdef _update_velocity(self, Pose pose, Match match, bint is_rolled, double dt)
    cdef _update_uncertainty(self, Match match, bint is_rolled, double dt)

cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.odometry.icp cimport Match
from hor_classifier.perception.odometry.surface cimport Surface
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.segmentation cimport Segments

cdef double MIN_SUPPORT, MAX_CONFLICT, MARGIN, MAX_SLACK, SECTOR, MAX_SECTORS, STRETCHING_SPIN
cdef double SETTLING, MAX_SHIFT, MAX_TURN, FRESH, LIFE, BLIND_LIFE, REST_SHIFT, REST_GAP, REST_TIME
cdef double PASSING, PASSING_CREDIT, MIN_WEIGHT, UNREST, HYSTERESIS

@cython.final
cdef class Target:
    cdef Pose pose
    cdef Match match
    cdef bint is_at_rest, _has_rested, _was_held, _may_stretch, _has_wheels
    cdef Surface _surface
    cdef Segments _segments
    cdef double complex _shift
    cdef double _stretch, last_seen, _seen_when_taken, _age, _time_stale, _time_moving

    @cython.locals(target=Target)
    cdef Target successor(self, Segments segments, Pose pose)
    cdef expect(self, Segments segments, double dt, double complex shift, double stretch)
    cdef bint follow(self, Pose guess, double spin, bint has_wheels) except -1
    cdef bint retry(self, Pose guess, double slack, bint is_likely) except -1
    @cython.locals(sectors=Py_ssize_t, sector=Py_ssize_t)
    cdef search(self, Pose guess, double slack, double turn, double stretch_per_turn)
    @cython.locals(is_fresh=bint)
    cdef Pose settle(self, double dt)
    cdef bint is_good(self, Match match)
    cdef bint is_spent(self)
    @cython.locals(match=Match)
    cdef Match _start(self, Pose guess, double turn)
    cdef _refine(self, Match match, double slack)
    @cython.locals(is_ample=bint, is_better=bint)
    cdef _keep_better(self, Match match, double slack, bint is_likely)
    cdef bint _is_unmoved(self)

cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, Part, Scorecard
from hor_classifier.perception.tracking.kalman cimport KalmanFilter

cdef double RECENT, LASTING, LIFELONG, LONGEST_SIGHTING, LEAST, MOST, PACE, FEW_STEPS, MANY_STEPS
cdef double FULL_SWING, HEADING_SPEED, CLOSE

@cython.final
cdef class Mean:
    cdef double _span, value, weight

    cdef inline add(self, double value, double weight)

@cython.final
cdef class Track:
    cdef readonly Py_ssize_t id
    cdef readonly KalmanFilter kalman
    cdef readonly Body body
    cdef readonly double existence, score, belief, age, unseen, crowding, walked
    cdef bint was_believed
    cdef double complex heading, _footprint
    cdef double _now, _travel, _distance, _grounded
    cdef Mean _recent, _lasting, _lifelong, _span, _swing, _flicker, _walking, _gait, _crowded
    cdef Mean staticness, _paired, _fit

    @cython.locals(part=Part, static=double, swing=double, speed=double, moved=double, step=double)
    cdef see(self, Body body, double dt, double grounded, double fit)
    cdef double looks(self)
    cdef miss(self, double visibility, double dt)
    cdef succeed(self, Track lost)
    cdef judge(self, Scorecard card)
    cdef describe(self, Scorecard card)
    cdef double log_odds(self)

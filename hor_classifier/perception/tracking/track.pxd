cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, Scorecard
from hor_classifier.perception.tracking.evidence cimport Evidence
from hor_classifier.perception.tracking.existence cimport View
from hor_classifier.perception.tracking.kalman cimport KalmanFilter

cdef double HEADING_SPEED, NEAR, SUREST

@cython.final
cdef class Track:
    cdef readonly Py_ssize_t id
    cdef readonly KalmanFilter kalman
    cdef readonly Body body
    cdef readonly double age, unseen, existence, score, belief
    cdef Evidence evidence
    cdef View view
    cdef double complex heading
    cdef bint was_believed

    @cython.locals(speed=double)
    cdef see(self, Body body, double jump, double dt)
    cdef double looseness(self)
    cdef succeed(self, Track other)
    cdef judge(self, Scorecard card)
    @cython.locals(probability=double, is_near=double)
    cdef double log_odds(self)

cdef double _probability(double log_odds)

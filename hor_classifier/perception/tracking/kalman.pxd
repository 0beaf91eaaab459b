cimport cython
from libc cimport math

from hor_classifier.perception.leg_pairing cimport Body, Part

cdef double FIRST_SPEED, WALKING, ONE_LEG, WHOLE_BODY, INDEPENDENT_AFTER, SHORTEST_STEP

@cython.final
cdef class Noise:
    cdef double persistence, _walking, _resting, _whole, _per_metre, _leg

    cpdef double of_motion(self, double speed)
    cpdef double of_sighting(self, double span, double distance)
    @cython.locals(lead=Part)
    cdef double of_body(self, Body body)

@cython.final
cdef class KalmanFilter:
    cdef readonly double complex position, velocity
    cdef readonly double variance, covariance, velocity_variance

    cpdef predict(self, double dt, Noise noise)
    cpdef correct(self, double complex error, double variance, double dt)

cdef double log_density(double complex error, double variance)

cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, Part

cdef double BRISK, WALKING, ONE_LEG, WHOLE_BODY, INDEPENDENT_AFTER, SHORTEST_STEP
cdef double STEADY, ON_COURSE, HALF_STEP

@cython.final
cdef class Noise:
    cdef double persistence, _walking, _resting, _whole, _per_metre, _leg, _stride
    cdef double first_speed, lasting

    cpdef double of_motion(self, double speed)
    cpdef double of_sighting(self, double span, double distance, double pace)
    cdef double of_leg(self, double span, double pace)
    @cython.locals(lead=Part)
    cdef double of_body(self, Body body, double pace)

@cython.final
cdef class KalmanFilter:
    cdef readonly double complex position, velocity
    cdef readonly double variance, covariance, velocity_variance
    cdef double _bias

    cpdef double total_variance(self)
    cdef observe(self, Body body, double complex error, double dt, Noise noise)
    cpdef double log_likelihood(self, double complex error, double variance)
    cpdef double pace(self)
    cpdef predict(self, double dt, Noise noise)
    cpdef correct(self, double complex error, double variance, double dt)

cdef double one_leg(double span)
cdef double log_density(double complex error, double variance)

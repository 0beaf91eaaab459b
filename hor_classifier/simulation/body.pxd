cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry

@cython.final
cdef class Body:
    cdef public double along, across, track, swing, step_scale, sway, foot, hand, hand_gap
    cdef public double restlessness
    cdef public bint is_whole
    cdef public double[:, ::1] folds
    cdef const double complex[::1] ring
    cdef double phase, clock, pace, speed
    cdef double complex stance, next_stance
    cdef object rng

    cdef double complex _random_stance(self)
    cpdef step(self, double speed, double dt)
    cdef double _step_length(self)
    @cython.locals(edges="double complex[:, ::1]", sides=Py_ssize_t)
    cpdef outline(self)
    @cython.locals(fold=Py_ssize_t, spoke="double complex", corner="double complex")
    cdef _oval(
        self, double complex[:, ::1] edges, Py_ssize_t part, double along, double across,
        double complex centre, double phase
    )

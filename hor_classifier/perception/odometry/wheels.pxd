cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.pose cimport Pose

cdef double MAX_GAP, MAX_STALE, MAX_SPEED, MAX_SPIN, MEMORY, MAX_ERROR, MAX_BIAS

@cython.final
cdef class Wheels:
    cdef Pose pose, _origin, _reading
    cdef double duration, _age, _spin_bias
    cdef double complex _bias
    cdef bint _is_moving

    @cython.locals(is_moving=bint)
    cdef read(self, Pose reading, double dt)
    @cython.locals(slip=cython.doublecomplex)
    cdef compare(self, Pose found, bint is_turn_seen, double shift_seen)
    cdef anchor(self, Pose found)
    cdef double bias(self)
    cdef bint is_usable(self)

cimport cython
from libc cimport math

@cython.final
cdef class Pose:
    cdef readonly double x, y, yaw
    cdef readonly bint mirrored
    cdef readonly double complex position, turn

    cdef double complex rotate_one(self, double complex vector)
    cdef double complex apply_one(self, double complex point)
    cpdef Pose compose(self, Pose child)
    cpdef Pose inverse(self)

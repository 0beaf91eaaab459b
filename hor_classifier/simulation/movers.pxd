cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.simulation.rays cimport Rays

cdef double REACH, ELBOW_ROOM, FAR_AWAY

@cython.final
cdef class Space:
    cdef readonly list movers
    cdef double far_share, reach
    cdef Rays rays
    cdef double[::1] ranges
    cdef double complex[::1] obstacles
    cdef Py_ssize_t obstacle_count
    cdef public double complex[::1] corners

    cpdef see(self, Rays rays, double range_max)
    @cython.locals(nearest="double complex", obstacle="double complex")
    cdef double complex nearest_obstacle(self, double complex place)
    cpdef double complex beside_obstacle(self, double complex place, double distance)
    cpdef bint is_clear(self, double complex place, double clearance)
    @cython.locals(other="Mover")
    cpdef bint is_vacant(self, double complex place, double radius)
    @cython.locals(beam=Py_ssize_t, distance=double)
    cpdef free_place(self, rng, double clearance)
    @cython.locals(beam=Py_ssize_t)
    cpdef double complex hidden_place(self, rng) except *
    cdef bint _is_hidden(self, double complex place)

@cython.final
cdef class Mover:
    cdef public double complex position, velocity
    cdef public double heading, cruise, rest, mean_rest, turn_rate, acceleration, clearance
    cdef public double radius, wall_share, speed, spin
    cdef public object goal
    cdef double patience

    @cython.locals(other=Mover, goal="double complex")
    cpdef advance(self, double dt, Space space, rng)
    cdef _plan(self, double dt, Space space, rng)
    @cython.locals(other=Mover)
    cdef double complex _unobstructed(self, double complex step, Space space)

cdef double complex _avoiding(double complex wish, double complex away, double clearance)
cdef double complex _sidestep(double complex away, double clearance, double dt)
cdef double complex _direction(double complex vector)
cdef double _squared(double complex vector)

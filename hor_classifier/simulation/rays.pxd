cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry

cdef double TURN, INFINITY, SLACK, NO_ECHO, EDGE_STEP, MIXING_DEPTH, SPOT_DEPTH

@cython.final
cdef class Rays:
    cdef readonly double[::1] ranges
    cdef readonly Py_ssize_t[::1] owners
    cdef double complex[::1] directions
    cdef readonly Py_ssize_t count
    cdef double first, increment, travel
    cdef double complex origin, stride, middle

    @cython.locals(end="double complex", start="double complex")
    cpdef draw(
        self, const double complex[:, :] edges, Py_ssize_t owner=*, double complex position=*,
        double heading=*
    )
    cpdef block(self, const double[:] ranges)
    @cython.locals(beam=Py_ssize_t, first=Py_ssize_t, stop=Py_ssize_t)
    cdef void _meet(
        self, double complex start, double complex end, double low, double high, Py_ssize_t owner
    )
    cdef double _sweep_angle(self, double complex point)
    cdef double _parallax(self, double complex point)
    cdef Py_ssize_t beam_towards(self, double complex point)
    @cython.locals(direction="double complex")
    cdef double complex point(self, Py_ssize_t beam, double distance)
    @cython.locals(sums="double complex[::1]", counts="Py_ssize_t[::1]", owner=Py_ssize_t)
    cpdef tuple echoes(self, const double[::1] measured, Py_ssize_t owner_count)

cdef double _cross(double complex first, double complex second)

@cython.locals(
    count=Py_ssize_t, noise=double, noise_doubles_at=double, mixing=double, narrowing=double,
    dropouts=double, range_max=double, increment=double, flat="double[::1]", ranges="double[::1]",
    uniform="double[:, ::1]", normal="double[:, ::1]", distance=double, reflectance=double,
    reach=double, weakness=double, is_lost=bint,
)
@cython.locals(chance=double, blend=double, loss=double, before=double, after=double, nearer=double)
@cython.locals(step=double)
cpdef measure(scanner, const double[:] true, const double[:] fades_at, rng)

@cython.locals(flat="double[::1]", count=Py_ssize_t, beams=Py_ssize_t, distance=double)
@cython.locals(nearest=double, excess=double)
cdef double[::1] _flattened(const double[:] true, double reach)

cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.odometry.surface cimport Patch, Surface
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef Py_ssize_t MAX_STEPS
cdef double TOLERANCE, SETTLED, LEVER, HIDDEN, MIN_GRIP, FULL_GRIP, DENIAL, REST_DENIAL, DAMPING
cdef double MIN_STRETCHED
cdef double STRIDE, MIN_LEVERAGE, FULL_LEVERAGE, RIGID, MAX_STRETCH_STEP, TRIAL_STEP

@cython.final
cdef class NormalEquations:
    cdef double xx, xy, xa, xs, yy, ya, ys, aa, sa, ss, xr, yr, ar, sr
    cdef double _denied_xx, _denied_xy, _denied_yy

    cdef clear(self, double stretch_damping)
    cdef inline add(self, Patch patch, double complex arm, double complex normal, double r, double fit)
    cdef eliminate_angles(self)
    cdef _subtract(self, double x, double y, double with_x, double with_y, double with_r)
    @cython.locals(doubled=cython.doublecomplex, axis=cython.doublecomplex)
    cdef double complex best_axis(self)
    cdef double grip(self, double complex axis)
    cdef double seen(self, double complex axis, double denial, double credit)

@cython.final
cdef class Match:
    cdef double complex position, shift, _guess
    cdef double yaw, stretch, support, conflict, seen, rest_seen, most_seen, credit
    cdef bint is_held, may_stretch

    cdef start(self, double complex position, double yaw, double complex shift, double stretch)
    @cython.locals(sums=NormalEquations)
    cdef refine(self, Surface surface, Segments segments, double slack)
    @cython.locals(patch=Patch, beam=Py_ssize_t, measured=double, gap="double complex")
    @cython.locals(residual=double)
    cdef _pair(self, Surface surface, Segments segments, double tolerance, NormalEquations sums)
    @cython.locals(seen=double, best_seen=double)
    cdef double _solve(self, NormalEquations sums)
    cdef double complex _step(self, double complex axis, double seen, NormalEquations sums)
    @cython.locals(patch=Patch, trials=Py_ssize_t, best=Py_ssize_t, misfit=double, misfits=double[::1])
    cdef search_turn(self, Surface surface, Segments segments, double width)

cdef double _along(double complex axis, double xx, double xy, double yy)
cdef double _fit(double residual, double tolerance)
@cython.locals(segment=Segment)
cdef double complex _nearest_centre(Segments segments, double complex point)

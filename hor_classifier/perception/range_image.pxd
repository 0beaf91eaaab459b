cimport cython
from libc cimport math

cdef Py_ssize_t LONGEST_PITCH, FEWEST_HOLES
cdef double MIN_RANGE, MAX_RANGE, MIN_INCREMENT, LIMIT_MARGIN, SEAM, SAME_SURFACE
cdef double MAX_ANGLE, USUAL_SHARE, LOSSES

@cython.final
cdef class RangeImage:
    cdef readonly double[::1] ranges, measured
    cdef readonly Py_ssize_t count
    cdef readonly double first_bearing, increment, beams_per_radian, pitch
    cdef readonly bint is_reversed, is_circle

    @cython.locals(nearest=double, farthest=double)
    cdef _silence(self, double range_min, double range_max)
    @cython.locals(steps=Py_ssize_t[18], adjacent=Py_ssize_t, holes=Py_ssize_t, last=Py_ssize_t)
    @cython.locals(step=Py_ssize_t, count=Py_ssize_t, beams=Py_ssize_t, usual=Py_ssize_t)
    @cython.locals(distance=double, before=double)
    cdef double _measure_pitch(self) except -1
    @cython.locals(back=Py_ssize_t)
    cdef Py_ssize_t _return_before_first(self) except 1
    @cython.locals(longest=Py_ssize_t, last=Py_ssize_t, beam=Py_ssize_t, hole=Py_ssize_t)
    cdef _fill_holes(self)
    cpdef Py_ssize_t beam_at(self, double bearing)
    cpdef double range_at(self, double bearing)
    @cython.locals(blank=RangeImage)
    cdef RangeImage blank(self)
    @cython.locals(beam=Py_ssize_t, count=Py_ssize_t)
    cdef bint equals(self, RangeImage other)

@cython.locals(count=Py_ssize_t, turn=Py_ssize_t, increment=double)
cdef _checked_ranges(scan)

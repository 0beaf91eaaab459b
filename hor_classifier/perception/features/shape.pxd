cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.segmentation cimport Segment, Segments

ctypedef double complex point

cdef double NARROWEST_BODY, WIDEST_BODY, OPEN, WIDEST_GAP, ROUNDING
cdef double THINNEST_DRUM, WIDEST_DRUM, ROUND, NOT_ROUND, WIDEST_HALF_ANGLE, TINY
cdef Py_ssize_t FEW_RETURNS, ENOUGH_RETURNS

@cython.locals(segment=Segment, after=Segment, count=Py_ssize_t)
cdef measure(Segments segments)
@cython.locals(is_torso_sized=bint)
cdef describe(Segments segments, Segment segment, FeatureTable row)
@cython.locals(squares=double, height=double)
cdef _measure_outline(Segments segments, Segment segment)
@cython.locals(half_angle=double, errors=double, squares=double, steps=double, last_error=double)
@cython.locals(error=double, square=double, harmonics=point, weighted=point, harmonic=point)
@cython.locals(spoke="double complex")
cdef double _cylinder_likeness(Segments segments, Segment segment) except -1
@cython.locals(is_open=bint)
cdef double _jump(double complex end, double near, double complex facing, double far, double spacing)

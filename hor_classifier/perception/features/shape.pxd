cimport cython
from libc cimport math

from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef double NARROWEST_BODY, WIDEST_BODY, OPEN, WIDEST_GAP, ROUNDING

@cython.locals(segment=Segment)
cdef measure(Segments segments)
@cython.locals(is_torso_sized=bint)
cdef describe(Segment segment, FeatureTable row)
cdef _measure_outline(Segments segments, Segment segment)
cdef double _jump(double complex end, double complex facing, double spacing)

cimport cython

from hor_classifier.perception.features cimport arras, context, shape
from hor_classifier.perception.features.motion cimport History
from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments

ctypedef double complex point

@cython.final
cdef class FeatureExtractor:
    cdef object _segmentation, _histories
    cdef tuple _names
    cdef bint _uses_motion, _uses_classic
    cdef FeatureTable _table

    @cython.locals(history=History)
    cpdef tuple observe(self, scan, odometry=*)

@cython.locals(centres=point[::1], segment=Segment)
cdef _centres(Segments segments)

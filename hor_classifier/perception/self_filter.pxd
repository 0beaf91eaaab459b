cimport cython

from hor_classifier.perception cimport range_image
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef double TOLERANCE, MIN_MOVE, MAX_CARRIED, SMOOTHING

@cython.final
cdef class SelfFilter:
    cdef double[::1] _ranges, _carried

    cdef double carried(self, Segments segments, Segment segment, double moved)
    cdef remember(self, RangeImage image, double moved)

cdef double _certain(double moved)

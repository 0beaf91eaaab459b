cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef double TOLERANCE, MIN_MOVE, MAX_CARRIED, SMOOTHING, ROBOT_ARM
cdef Py_ssize_t QUARTERS

@cython.final
cdef class SelfFilter:
    cdef RangeImage _grid
    cdef Pose _pose
    cdef double[::1] _ranges, _carried
    cdef double _moved

    cdef move(self, Pose pose, double confidence)
    @cython.locals(carried=double, quarter=Py_ssize_t, beam=Py_ssize_t)
    cdef double carried(self, Segments segments, Segment segment)
    @cython.locals(beam=Py_ssize_t, is_kept=double, measured=double, change=double)
    cdef remember(self, RangeImage image, Pose pose)

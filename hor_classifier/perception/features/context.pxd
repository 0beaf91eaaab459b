cimport cython

from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef Py_ssize_t NEIGHBOURS
cdef double LEG, LEG_SPREAD, NARROWEST_LEG, WIDEST_LEGS, STANCE, STANCE_SPREAD, STRIDE, NEAR
cdef double NO_PARTNER, MAX_CLEARANCE, NARROWEST_WALL, WALL_REACH, MAX_WALL_OFFSET

@cython.locals(segment=Segment, partner=Segment, is_paired=bint)
@cython.locals(wall_offset=double, nearest=double, second_nearest=double, clearance=double)
cdef describe(Segments segments, Py_ssize_t index, FeatureTable row)
cdef double _leg_likeness(Segment segment)
cdef double _peak(double value, double middle, double spread)

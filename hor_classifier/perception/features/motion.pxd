cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.odometry.estimator cimport MotionEstimator
from hor_classifier.perception.odometry.keyframes cimport Keyframe, PlaceHistory
from hor_classifier.perception.segmentation cimport Segment, Segments
from hor_classifier.perception.self_filter cimport SelfFilter

cdef tuple LAGS
cdef double KEY_PERIOD, WIDEST_MOVER, MOVER_WEIGHT, MARGIN, BOLTED_ON, BESIDE

@cython.final
cdef class History:
    cdef object _clock, _fault
    cdef MotionEstimator _estimator
    cdef SelfFilter _self_filter
    cdef list _keyframes, _places
    cdef double _key_age, _blind_time

    cdef _forget(self)
    @cython.locals(segment=Segment, dt=double, is_loose=bint, lag=Py_ssize_t)
    cpdef update(self, scan, Segments segments, wheels)
    @cython.locals(segment=Segment, other=Segment, place=PlaceHistory, other_place=PlaceHistory)
    cdef describe(self, Segments segments, Py_ssize_t index, FeatureTable row)
    @cython.locals(segment=Segment)
    cdef _consult(self, Keyframe keyframe, Segments segments)
    cdef _look_at(self, Keyframe keyframe, Segment segment, double weight, PlaceHistory seen)
    cdef _add_keyframe(self, Segments segments)

cdef bint _is_wall(Segment segment)
cdef double _solidity(Segment segment)

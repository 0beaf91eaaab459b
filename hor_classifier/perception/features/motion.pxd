cimport cython

from hor_classifier.perception cimport geometry
from hor_classifier.perception.clock cimport Clock
from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.odometry cimport surface
from hor_classifier.perception.odometry.estimator cimport MotionEstimator
from hor_classifier.perception.odometry.keyframes cimport Keyframe, Place
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments
from hor_classifier.perception.self_filter cimport SelfFilter

cdef tuple LAGS
cdef Py_ssize_t STAYING_LAG
cdef double KEY_PERIOD, MAX_HALF_WIDTH, MARGIN, BOLTED_ON, HAS_MOVED, HAS_STAYED, BESIDE, LITTLE_DRIFT
cdef double MUCH_DRIFT, WALLS_STILL, WALLS_MOVED, UNSEEN_WALL, FLIMSY, SOLID
cdef double NARROWEST_TORSO, WIDEST_TORSO, ROUNDED

@cython.final
cdef class History:
    cdef Clock _clock
    cdef object _fault, _time_ns
    cdef MotionEstimator _estimator
    cdef SelfFilter _self_filter
    cdef RangeImage _image
    cdef list _keyframes, _places
    cdef double _key_age

    cdef _forget(self)
    @cython.locals(lag=Py_ssize_t)
    cpdef update(self, scan, Segments segments, Pose wheels)
    cdef annotate(self, observation)
    @cython.locals(segment=Segment, place=Place)
    cdef describe(self, Segments segments, Py_ssize_t index, FeatureTable row)
    @cython.locals(other=Segment, place=Place, is_near=bint)
    cdef double _free_beside(self, Segments segments, Segment segment, Py_ssize_t index)
    cdef double _time_step(self, scan) except -1
    @cython.locals(segment=Segment, place=Place, half_width=double)
    cdef _place(self, Segments segments)
    @cython.locals(segment=Segment, place=Place)
    cdef _consult(self, Keyframe keyframe, Segments segments)
    @cython.locals(segment=Segment, place=Place, is_part=bint, has_moved=bint)
    cdef _mark_movers(self, Segments segments)
    @cython.locals(keyframe=Keyframe)
    cdef double _has_stayed(self, Place place)
    cdef _add_keyframe(self, Segments segments)

@cython.locals(is_sized=bint)
cdef bint _is_torso(Segment segment)
cdef double _solidity(Segment segment)

cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef Py_ssize_t NEIGHBOURS, LINE_NEIGHBOURS, FEW_RETURNS, ENOUGH_RETURNS
cdef double LEG, LEG_SPREAD, NARROWEST_LEG, WIDEST_LEGS, STANCE, STANCE_SPREAD, STRIDE, NEAR
cdef double NO_PARTNER, MAX_CLEARANCE, NARROWEST_WALL, WALL_REACH, MAX_WALL_OFFSET
cdef double THIN, SLIM, STOUT, THICK, LONG_STANCE, WIDEST_LEG, WIDEST_BODY, MAX_STANDOFF
cdef double MAX_LINE_OFFSET, UNPAIRED, CLOSE_STANCE, LONG_STEP, FLAT, UNEVEN, TINY

@cython.locals(segment=Segment, partner=Segment, is_paired=bint)
@cython.locals(rank=Py_ssize_t, partner_steps=Py_ssize_t, legs_near=Py_ssize_t)
@cython.locals(wall_offset=double, nearest=double, second_nearest=double, clearance=double)
cdef describe(Segments segments, Py_ssize_t index, FeatureTable row)
@cython.locals(segment=Segment)
cdef _describe_alone(Segments segments, Py_ssize_t index, FeatureTable row)
@cython.locals(segment=Segment, partner=Segment, right=Segment, left=Segment, room=double)
cdef _describe_pair(Segments segments, Py_ssize_t index, Py_ssize_t steps, FeatureTable row)
@cython.locals(squares=double, evidence=double)
cdef double _flatness(Segment right, Segment left)
cdef bint _is_body(Segment segment)
@cython.locals(rank=Py_ssize_t, nearest=double, past=double)
cdef double _room(
    Segments segments, Py_ssize_t index, Segment partner, double complex place
) except -1
@cython.locals(segment=Segment, steps=Py_ssize_t, nearest=double, offset=double)
cdef double _line_offset(Segments segments, Py_ssize_t index) except -1
cdef Py_ssize_t _steps(Py_ssize_t rank)
cdef double _leg_size(Segment segment)
cdef double _leg_likeness(Segment segment)
cdef double _peak(double value, double middle, double spread)

cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, Part
from hor_classifier.perception.tracking cimport kalman
from hor_classifier.perception.tracking.kalman cimport Noise
from hor_classifier.perception.tracking.static_map cimport StaticMap
from hor_classifier.perception.tracking.track cimport Track

cdef Py_ssize_t NEAREST, MAX_OPTIONS
cdef double HALF_STRIDE, MAX_REACH, GATE, LEAST_LOOKS, MOST_LOOKS, LEAST_EXISTENCE, LEG, TORSO
cdef double OTHER_SIZE, ONE_SCAN, OUT_OF_SIGHT, ON_SPOT, OFF_SPOT, RESTING, WALKING

@cython.final
cdef class Option:
    cdef list parts
    cdef double complex centre, place
    cdef double span, gain, lone
    cdef size_t signature

    @cython.locals(bit=size_t)
    cdef add(self, Part part)
    @cython.locals(part=Part, taken=Part)
    cdef bint shares_a_part(self, Option other)
    cdef Body body(self)

@cython.final
cdef class Claim:
    cdef Track track
    cdef double complex expected
    cdef double pace, base_gain, extent
    cdef list options, rivals
    cdef Option held

@cython.final
cdef class Likelihood:
    cdef Noise _noise
    cdef StaticMap _static_map
    cdef double _max_span, _detection_gain, _part_gain, _looks_gain, _change_cost, _span_cost
    cdef double _stance, _stride, _open_gain, _staying_gain, _size_cost, _static_cost, _leaving_cost

    @cython.locals(part=Part, option=Option, reach=double)
    cdef Claim claim(self, Track track, list parts, double lateness)
    @cython.locals(cost=double)
    cdef double _gain_of_part(self, Track track, Part part) except? -1
    @cython.locals(poor_looks=double, speed=double, rigidity=double)
    cdef double _cost_of_change(self, Track track, Part lead, double span, double error) except? -1
    @cython.locals(sideways=double, widest=double)
    cdef double _overreach(self, Claim claim, Part part, Part other) except? -1
    @cython.locals(option=Option, excess=double, span=double, pull=double, gain=double, rank=Py_ssize_t)
    cdef bint _offer(self, Claim claim, Part first, Part second, Part third) except -1

cdef double _looks(double log_odds)
cdef double _span(Part part, Part other)
cdef double _pull(Part part)
@cython.locals(part=Part, other=Part, near=list, rank=Py_ssize_t, farthest=Py_ssize_t)
cdef list _nearest(list parts, double complex place, double reach)

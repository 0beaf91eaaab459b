cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, Part
from hor_classifier.perception.tracking cimport kalman
from hor_classifier.perception.tracking.kalman cimport Noise
from hor_classifier.perception.tracking.static_map cimport StaticMap
from hor_classifier.perception.tracking.track cimport Track

cdef Py_ssize_t NEAREST, MAX_OPTIONS, ROUNDS
cdef double HALF_STRIDE, MAX_REACH, GATE, LEAST_LOOKS, MOST_LOOKS, LEAST_EXISTENCE, LEG, TORSO
cdef double STANCE, IMPOSSIBLE

@cython.final
cdef class Option:
    cdef list parts
    cdef double complex centre, place
    cdef double span, gain
    cdef size_t signature

    @cython.locals(bit=size_t)
    cdef add(self, Part part)

@cython.final
cdef class Claim:
    cdef Track track
    cdef list options, rivals
    cdef Option held
    cdef double complex expected
    cdef double reach, log_existence

@cython.final
cdef class Association:
    cdef Noise _noise
    cdef double _max_span, _detection_gain, _part_gain, _looks_gain, _span_cost, _static_cost
    cdef double _leaving_cost, _overlap_cost, _personal_space

    @cython.locals(track=Track, part=Part, claim=Claim, other=Claim, claims=list, has_changed=bint)
    cdef list assign(self, list tracks, list parts, StaticMap static, double lateness)
    @cython.locals(part=Part, option=Option, reach=double)
    cdef Claim _claim(self, Track track, list parts, StaticMap static, double lateness)
    cdef double _gain_of_part(self, Track track, Part part, StaticMap static) except? -1
    @cython.locals(option=Option, span=double, pull=double, gain=double, rank=Py_ssize_t)
    cdef bint _offer(self, Claim claim, Part first, Part second, Part third) except -1
    @cython.locals(rival=Claim, worth=double, overlap=double, both=double)
    cdef double _worth(self, Claim claim, Option option)
    @cython.locals(option=Option, best=Option, most=double)
    cdef Option _best(self, Claim claim)
    @cython.locals(option=Option, their_best=Option, most=double, worth=double)
    cdef bint _choose_together(self, Claim claim, Claim rival) except -1

cdef Body body_of(Option option)
cdef double _span(Part part, Part other)
cdef double _pull(Part part)
@cython.locals(part=Part, other=Part, near=list, rank=Py_ssize_t, farthest=Py_ssize_t)
cdef list _nearest(list parts, double complex place, double reach)

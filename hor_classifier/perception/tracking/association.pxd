cimport cython

from hor_classifier.perception.leg_pairing cimport Part
from hor_classifier.perception.tracking.likelihood cimport Claim, Likelihood, Option
from hor_classifier.perception.tracking.track cimport Track

cdef Py_ssize_t ROUNDS
cdef double IMPOSSIBLE

@cython.final
cdef class Association:
    cdef Likelihood _likelihood
    cdef double _overlap_cost, _personal_space, _stride_space

    @cython.locals(track=Track, part=Part, claim=Claim, other=Claim, claims=list)
    @cython.locals(gap=double, has_changed=bint)
    cdef list assign(self, list tracks, list parts, double lateness)
    @cython.locals(rival=Claim, worth=double, overlap=double)
    cdef double _worth(self, Claim claim, Option option)
    @cython.locals(option=Option, best=Option, most=double)
    cdef Option _best(self, Claim claim)
    @cython.locals(option=Option, their_best=Option, most=double, worth=double)
    cdef bint _choose_together(self, Claim claim, Claim rival) except -1

cdef double _rivalry(Track track, Track other)

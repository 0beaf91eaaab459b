cimport cython

from hor_classifier.perception cimport geometry

cdef Py_ssize_t NEIGHBOURS
cdef double BODY_RADIUS, STRIDE_COST, CERTAIN, DOUBTFUL, WIDEST_LEG
cdef double DOUBTFUL_PULL, STRIDE_ALLOWANCE, ARMS_REACH
cdef object _BY_LOG_ODDS

@cython.final
cdef class Part:
    cdef public Py_ssize_t index, rank
    cdef public double complex position
    cdef public double bearing, distance, width, log_odds, staticness, gain
    cdef public bint is_taken

@cython.final
cdef class Body:
    cdef readonly list parts
    cdef readonly double complex position
    cdef readonly double span, overshadowed, log_odds

    @cython.locals(part=Part)
    cdef take(self)
    @cython.locals(part=Part)
    cpdef list members(self)

@cython.final
cdef class Scorecard:
    cdef readonly tuple names, weights
    cdef double[::1] _weights, cues
    cdef double total
    cdef Py_ssize_t _next

    cdef start(self)
    cdef add(self, double cue)
    cdef copy_to(self, double[:, ::1] table, Py_ssize_t row, Py_ssize_t column)

@cython.final
cdef class LegPairing:
    cdef double min_log_odds, max_span
    cdef Scorecard card

    @cython.locals(part=Part, likely=list, leads=list)
    cpdef list pair(self, list parts)
    @cython.locals(best=Part, second=Part, is_paired=bint)
    cdef double score(self, Body body) except? -1
    @cython.locals(stride=double, appeal=double, best_appeal=double)
    cdef Body _body_of(self, Part lead, list likely)
    @cython.locals(is_doubtful=bint, is_close=bint)
    cdef _join(self, Body body, Part lead, Part partner, list likely)

cdef Part _beside(list parts, Part part, Py_ssize_t step)

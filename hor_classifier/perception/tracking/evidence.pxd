cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, Part, Scorecard
from hor_classifier.perception.tracking.existence cimport View

cdef double RECENT, LASTING, LAST_STEPS, MANY_STEPS, LONGEST_SIGHTING, LEAST_LOOKS
cdef double MOST_LOOKS, STEP, FEW_STEPS, CRAWL, FULL_SWING, LEAST_GAIT, STANCE_GAP, WIDE_GAP
cdef double FULL_GAIT, QUICK, SLOW, FULL_SWAY, WIDEST_JUMP, SHUFFLE, HELD
cdef double NOISY_SWING, BOX_LOOKS, FIGURE_LOOKS, PAUSED, PARKED

@cython.final
cdef class Mean:
    cdef double _span, value, weight

    cdef add(self, double value, double weight)

@cython.final
cdef class Footing:
    cdef double grounded, parked

@cython.final
cdef class Evidence:
    cdef Footing _footing
    cdef double complex _footprint, _quick, _slow
    cdef double walked, _now, _travel, _moved, _rested, _stirring, _hidden, _overlooked
    cdef Mean recent, lasting, span, _spread, swing, _paired, _apart, staticness
    cdef Mean _jitter, _flicker, _arrival, _moving, _gait, _sway

    @cython.locals(part=Part, staticness=double, solid=double, swing=double)
    @cython.locals(covered=double, step=double)
    cdef add_sighting(self, Body body, double complex position, double speed, double jump, double dt)
    cdef double _is_figure(self)
    cdef double _is_walker(self)
    cdef double _hold(self, double speed)
    cdef add_miss(self, View view, double dt)
    @cython.locals(active=double)
    cdef describe(self, double unseen, Scorecard card)

@cython.locals(part=Part, length=double, second=double)
cdef double _spread(Body body)

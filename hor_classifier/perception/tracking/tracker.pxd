cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, LegPairing, Part, Scorecard
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.tracking cimport association, kalman
from hor_classifier.perception.tracking.association cimport Association, Claim
from hor_classifier.perception.tracking.existence cimport Existence
from hor_classifier.perception.tracking.kalman cimport KalmanFilter, Noise
from hor_classifier.perception.tracking.static_map cimport StaticMap
from hor_classifier.perception.tracking.track cimport Track

cdef double SHORTEST_STEP, FIRST_STEP, HOPELESS, FORGOTTEN, BRIEFLY, FRAGMENT, CLAIMED, WALKER
cdef double MAPPING_STEP, MAPPING_REACH, OVERLAP

@cython.final
cdef class Tracker:
    cdef readonly list tracks
    cdef readonly StaticMap static_map
    cdef Scorecard card
    cdef LegPairing _pairing
    cdef Noise _noise
    cdef Association _association
    cdef Existence _existence
    cdef object _ids
    cdef double _memory, _min_log_odds, _return_gain, _elbow_room

    cpdef reset(self)
    @cython.locals(step=double)
    cpdef update(self, list parts, RangeImage image, Pose scanner, double dt, double grounded)
    @cython.locals(track=Track)
    cdef _predict(self, double dt, double step)
    @cython.locals(claim=Claim, track=Track, part=Part)
    cdef _correct(self, list parts, double lateness, double grounded)
    @cython.locals(track=Track)
    cdef _account_for_misses(self, RangeImage image, Pose from_ground, double dt)
    @cython.locals(body=Body, part=Part)
    cdef _start_tracks(self, list parts, double grounded)
    @cython.locals(other=Track, nearest=double)
    cdef double _to_likelier(self, double complex place, double score)
    @cython.locals(other=Track, nearest=double)
    cdef double _to_seen(self, double complex place)
    @cython.locals(track=Track)
    cdef _judge(self)
    @cython.locals(lost=Track, best=Track, most=double)
    cdef _recognise(self, Track newcomer)
    cdef bint _is_worth_keeping(self, Track track)
    @cython.locals(track=Track, part=Part, claimed=list, last="double complex")
    @cython.locals(point="double complex", gap="double complex")
    cpdef remember(self, list parts, RangeImage image, Pose scanner, double dt)
    @cython.locals(part=Part)
    cdef inline _mark(self, double complex point, list claimed)

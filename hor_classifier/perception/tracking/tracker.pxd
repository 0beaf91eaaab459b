cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, LegPairing, Part, Scorecard
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.tracking.association cimport Association
from hor_classifier.perception.tracking.evidence cimport Evidence, Footing
from hor_classifier.perception.tracking.existence cimport Existence
from hor_classifier.perception.tracking.kalman cimport KalmanFilter, Noise
from hor_classifier.perception.tracking.likelihood cimport Claim, Likelihood
from hor_classifier.perception.tracking.static_map cimport StaticMap
from hor_classifier.perception.tracking.track cimport Track

cdef double SHORTEST_STEP, FIRST_STEP, FIRST_JUMP, NUDGED, MAP_BEGUN, MAP_FILLED, GROUNDED
cdef double FRAGMENT, WALKER, OVERLAP, HALF_STRIDE, HYSTERESIS, HOPELESS
cdef double EVEN, INSIDE, YOUNG, OVERLOOKED, FORGOTTEN, BRIEFLY

@cython.final
cdef class Tracker:
    cdef readonly list tracks
    cdef readonly StaticMap static_map
    cdef Scorecard card
    cdef LegPairing _pairing
    cdef Noise _noise
    cdef Association _association
    cdef Existence _existence
    cdef Footing _footing
    cdef Pose _parking_place
    cdef object _ids
    cdef double _memory, _min_log_odds, _elbow_room, _return_gain, _parked_for

    cpdef reset(self)
    @cython.locals(step=double)
    cpdef update(self, list parts, RangeImage image, Pose scanner, double dt)
    @cython.locals(shift=double)
    cpdef move(self, Pose robot, double confidence, double dt)
    @cython.locals(track=Track, parts=list)
    cpdef list walking_parts(self)
    @cython.locals(track=Track)
    cdef _predict(self, double dt, double step)
    @cython.locals(track=Track)
    cdef _look(self, RangeImage image, Pose from_ground)
    @cython.locals(claim=Claim, track=Track, part=Part)
    cdef _correct(self, list parts, double lateness)
    @cython.locals(track=Track)
    cdef _account_for_misses(self, double dt)
    @cython.locals(body=Body, part=Part)
    cdef _start_tracks(self, list parts)
    @cython.locals(other=Track, nearest=double)
    cdef double _to_seen(self, double complex place)
    @cython.locals(track=Track)
    cdef _judge(self)
    @cython.locals(lost=Track, best=Track, most=double, is_missing=bint, is_outdone=bint)
    cdef _recognise(self, Track newcomer)
    @cython.locals(track=Track)
    cdef _prune(self)
    @cython.locals(looks=double)
    cdef bint _is_worth_keeping(self, Track track)

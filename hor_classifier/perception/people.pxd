cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.leg_pairing cimport Body, LegPairing, Part
from hor_classifier.perception.map_prior cimport Occupancy
from hor_classifier.perception.pose cimport Pose
from hor_classifier.perception.tracking.timeline cimport Timeline
from hor_classifier.perception.tracking.track cimport Track
from hor_classifier.perception.tracking.tracker cimport Tracker

cdef double USUAL_WIDTH, WIDEST_PART, SURELY_CARRIED, WIDEST_POST, UNTRACKED_VARIANCE
cdef double MOVING_TORSO, LEAST_EXISTENCE, MAPPING_PERIOD, UNKNOWN
cdef Py_ssize_t X, Y, LOG_ODDS, ID, VX, VY, VARIANCE, VELOCITY_VARIANCE, AGE, UNSEEN, YAW
cdef Py_ssize_t FIRST_CUE, ID_MASK

@cython.final
cdef class Scene:
    cdef Tracker _tracker
    cdef Timeline _timeline
    cdef object _ground
    cdef double _max_unseen

    @cython.locals(part=Part, frame=Pose, viewpoint=Pose)
    cdef follow(self, seen, scanner, list parts, Pose pose)
    @cython.locals(track=Track, table=double[:, ::1])
    cdef _report(self, Pose to_output, double lateness, double own_velocity_variance)

@cython.final
cdef class PeopleFinder:
    cdef Py_ssize_t _width_column, _carried_column, _escorting_column
    cdef double _input_scale, _robot_radius, _map_trust
    cdef LegPairing _pairing
    cdef object _scenes

    @cython.locals(part=Part, scene=Scene)
    cpdef find(self, seen, log_odds, Pose pose, Occupancy occupancy)
    @cython.locals(parts=list, width=double, scaled=double, distance=double, carried=double)
    @cython.locals(last_bearing=double, descents=Py_ssize_t, last_column=Py_ssize_t)
    cdef list _parts(
        self, const double complex[:] position, const double[:, :] features, const double[:] log_odds
    )
    @cython.locals(body=Body, table=double[:, ::1])
    cdef _untracked(self, list parts)

cimport cython

from hor_classifier.perception.pose cimport Pose

cdef double FULL_WITHIN, NONE_BEYOND, PROBE_STEP

@cython.final
cdef class Occupancy:
    cdef public Pose origin
    cdef double _resolution
    cdef unsigned char[:, ::1] _occupied

    @cython.locals(steps=Py_ssize_t, nearest=double)
    cpdef double nearness(self, double complex point)
    @cython.locals(row=Py_ssize_t, column=Py_ssize_t)
    cdef bint _is_occupied(self, double complex on_map)

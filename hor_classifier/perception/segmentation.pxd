cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.range_image cimport RangeImage

cdef double WIDEST_LEG, WIDEST_LEGS, CONVEX, ONE_SILENT, TWO_SILENT

@cython.final
cdef class Segment:
    cdef readonly Py_ssize_t start, stop, count
    cdef readonly double complex first, last, centre, middle, level
    cdef readonly double distance, spacing, width, breadth, bulge, thickness, jump_min, jump_max
    cdef readonly double jump_before, jump_after, striding, carried, stillness

@cython.final
cdef class Segments:
    cdef readonly RangeImage image
    cdef readonly list items
    cdef double complex[::1] returns
    cdef Py_ssize_t[::1] return_beams
    cdef double _jump, _jump_per_metre, _min_width, _min_gap
    cdef Py_ssize_t _turn

    cdef Py_ssize_t _place_returns(self) except -1
    cdef _cut(self, Py_ssize_t count)
    cdef Py_ssize_t _end_of_piece(self, Py_ssize_t start, Py_ssize_t stop) except -1
    @cython.locals(step="double complex", longest=double)
    cdef inline bint _are_joined(self, Py_ssize_t before, Py_ssize_t after) except -1
    @cython.locals(gap=Py_ssize_t, step=Py_ssize_t, index=Py_ssize_t, bulges=bint)
    @cython.locals(chord="double complex", spacing=double, middle="double complex")
    cdef Py_ssize_t _gap_between_legs(self, Py_ssize_t start, Py_ssize_t stop) except -1
    @cython.locals(beams=Py_ssize_t)
    cdef inline Py_ssize_t _beams_between(self, Py_ssize_t before, Py_ssize_t after) except -1
    @cython.locals(summed_point="double complex", summed_range=double, distance=double)
    @cython.locals(breadth=double)
    cdef _add(self, Py_ssize_t start, Py_ssize_t stop)
    cdef Segment beside(self, Py_ssize_t index, Py_ssize_t steps)
    @cython.locals(kept=Py_ssize_t[::1], segment=Segment)
    cdef _kept(self)

cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef double WIDEST_MOVER, MIN_WALL, MIN_FACE, ROBOT_REACH, PATCH_LENGTH, THING_WEIGHT, FACE_WEIGHT
cdef double WIDEST_POST, LANDMARK_GAP, CENTRE_SLIP, MIN_BEND, BEND_PER_NOISE
cdef Py_ssize_t MAX_PATCHES_A_LINE, MAX_PATCHES, MAX_LANDMARKS, MIN_LANDMARK_RETURNS
cdef Py_ssize_t MIN_LINE_RETURNS, MAX_SPLITS, SAMPLES

@cython.final
cdef class Patch:
    cdef double complex point, normal
    cdef double weight, blur, phase

@cython.final
cdef class Surface:
    cdef list patches, _lines, _landmarks
    cdef Segments _segments
    cdef double weight, blur, _noise, _longest

    @cython.locals(segment=Segment, patch=Patch)
    cdef _make_patches(self)
    @cython.locals(patch=Patch, moved=cython.doublecomplex, total=double)
    cdef double displacement(self, double complex shift, double turn)
    cdef _add(self, Segment segment)
    @cython.locals(patch=Patch, index=Py_ssize_t)
    cdef _reweigh(self, Py_ssize_t first, double weight)
    @cython.locals(distance=double)
    cdef inline double _range(self, Py_ssize_t index)
    @cython.locals(total=double, count=Py_ssize_t, index=Py_ssize_t)
    cdef double _noise_of(self, Segment segment)
    @cython.locals(beam=Py_ssize_t)
    cdef bint _is_own_end(self, Py_ssize_t end, Py_ssize_t outwards)
    @cython.locals(last=Patch)
    cdef _add_landmark(self, Segment segment)
    @cython.locals(patches=Py_ssize_t, corner=Py_ssize_t, furthest=double, aside=double)
    @cython.locals(origin="double complex", chord="double complex", offset="double complex")
    cdef _split(self, Py_ssize_t first, Py_ssize_t last, Py_ssize_t splits)
    @cython.locals(step=Py_ssize_t, normal=cython.doublecomplex, point=cython.doublecomplex)
    @cython.locals(along="double complex")
    cdef _add_line(self, Py_ssize_t first, Py_ssize_t last, Py_ssize_t patches, double weight)

cdef bint is_wide(Segment segment)
@cython.locals(patch=Patch)
cdef Patch _patch(double complex point, double complex normal, double weight, double blur)
cdef list _thinned(list patches, Py_ssize_t most)

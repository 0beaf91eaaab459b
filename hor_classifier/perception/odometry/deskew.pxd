cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.range_image cimport RangeImage
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef double MIN_SWEEP, MAX_SWEEP, MAX_OVERRUN, MIN_SKEW, MIN_EVIDENCE, BENEFIT_OF_DOUBT, PERIOD_GAIN
cdef Py_ssize_t MAX_SKIPPED

@cython.final
cdef class Sweep:
    cdef readonly double middle, duration
    cdef double _nominal, _nominal_middle, _period, _spin, _spin_change, _reference_spin, _reference_stretch
    cdef bint _has_reference, _is_timed
    cdef double _expected_squared, _expected_by_found

    @cython.locals(claimed=double)
    cdef read(self, scan, RangeImage image, double dt)
    @cython.locals(agreement=double, order=double)
    cdef _choose_order(self)
    cdef set_reference(self, double spin, bint is_known)
    cdef check(self, double spin, double stretch, bint is_reliable)
    @cython.locals(segment=Segment)
    cdef RangeImage deskew(self, Segments segments, double complex velocity, double spin)
    @cython.locals(previous=Py_ssize_t, total="double complex", time=double, point="double complex")
    cdef _move(self, Segments segments, Segment segment, double complex velocity, double spin, RangeImage image)

cdef _show(RangeImage image, Py_ssize_t beam, double distance)
cdef double complex _small_turn(double angle)

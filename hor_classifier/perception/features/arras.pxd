cimport cython
from libc cimport math

from hor_classifier.perception cimport geometry
from hor_classifier.perception.features.table cimport FeatureTable
from hor_classifier.perception.segmentation cimport Segment, Segments

cdef double MAX_RADIUS, STRAIGHT, SHORTEST_STEP, NO_SPREAD, LEAST_DIAMETER

cdef describe(Segments segments, Segment segment, FeatureTable row)
@cython.locals(variance=double, kurtosis=double, elongation="double complex", skew="double complex")
@cython.locals(offset="double complex", square=double, determinant=double, centre="double complex")
@cython.locals(misfit=double)
cdef _describe_fits(Segments segments, Segment segment, FeatureTable row)
@cython.locals(turning=double, point="double complex", before="double complex")
@cython.locals(after="double complex")
cdef _describe_angles(Segments segments, Segment segment, FeatureTable row)

from libc cimport math

cpdef double complex unit(double angle)
cpdef double bearing(double complex point)
cpdef double wrapped(double angle)
cpdef double clip(double value, double low, double high)

from libc cimport math

cpdef double complex unit(double angle)
cpdef double bearing(double complex point)
cpdef double wrapped(double angle)
cpdef double clip(double value, double low, double high)
cpdef double ramp(double value, double at_zero, double at_one)
cpdef double length(double complex vector)

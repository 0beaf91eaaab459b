cimport cython

cdef double MAX_DELAY, SETTLING, NEVER

@cython.final
cdef class ScannerTime:
    cdef object clock, time_ns
    cdef double offset, delay, period_began
    cdef Py_ssize_t company

@cython.final
cdef class Timeline:
    cdef readonly double time, step
    cdef readonly tuple notices
    cdef object _began_ns, _scanners
    cdef double _latest
    cdef ScannerTime _own
    cdef Py_ssize_t _joined
    cdef bint _has_told

    @cython.locals(own=ScannerTime, is_unbroken=bint, elapsed_ns=double)
    cpdef bint advance(self, seen, scanner) except -1
    cpdef double take_period(self, double period)
    cdef _bridge(self, ScannerTime own, seen)

cimport cython

# Nanoseconds stay Python integers, which cannot overflow.
cpdef bint has_jumped(previous_ns, time_ns) except -1

@cython.final
cdef class Clock:
    cdef readonly object time_ns
    cdef object _stamp_ns, _received_ns, _period_ns, _first_tick_ns
    cdef Py_ssize_t _repeats, _scans_since
    cdef bint _has_told

    cpdef str advance(self, stamp_ns, received_ns)
    cdef _tick(self, stamp_ns, reckoned_ns)
    cdef str _fault(self, bint is_received)

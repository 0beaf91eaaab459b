"""Names for the array types that the package passes around."""

import numpy as np
from numpy.typing import NDArray

from hor_classifier.compiled import require_current_build

# Every module that computes imports this one.
require_current_build()

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
# Points in the plane, as x + iy in metres: one multiplication rotates them all.
Points = NDArray[np.complex128]

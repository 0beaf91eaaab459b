"""Errors and warnings that a user can act on. Each names the cause and, where known, the fix."""

import logging
from functools import cache


class InputError(ValueError):
    """A scan, recording, table or setting that cannot be used."""


class ModelError(InputError):
    """A model that is missing, damaged or does not fit its input."""


@cache
def warn_once(text: str) -> None:
    """Training reads a recording several times over."""
    logging.getLogger(__name__).warning(text)

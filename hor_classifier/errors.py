"""The errors a user can put right. Each message names the cause and, where known, the fix."""


class InputError(ValueError):
    """A scan, recording, table or setting that cannot be used."""


class ModelError(InputError):
    """A model that is missing, damaged or does not fit its input."""

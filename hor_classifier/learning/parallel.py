"""Long work: spread over joblib's workers, with a progress bar on a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from multiprocessing import current_process
from typing import TypeVar

from tqdm import tqdm

from hor_classifier.errors import InputError

T = TypeVar("T")


def progress(items: Iterable[T], description: str, unit: str) -> Iterable[T]:
    """Show a bar after a second, if this is the main process and standard error a terminal."""
    disable = None if current_process().name == "MainProcess" else True
    bar: Iterable[T] = tqdm(items, description, unit=unit, disable=disable, leave=False, delay=1)
    return bar


def run_all(tasks: Sequence[Callable[[], T]], jobs: int, description: str) -> list[T]:
    """The results of picklable `tasks`, in order, from `jobs` workers (-1: all there are)."""
    from joblib import Parallel, delayed  # Slow to import, and `detect` needs none.

    if jobs == 0:
        raise InputError("jobs must be 1 or more, or -1 for all cores")
    # Tasks are handed out only as workers come free, so the bar follows the work.
    workers = Parallel(n_jobs=jobs, pre_dispatch="n_jobs", batch_size=1)
    queue = progress(tasks, description, " jobs") if len(tasks) > 1 else tasks
    return list(workers(delayed(task)() for task in queue))

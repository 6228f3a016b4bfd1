"""Keeps Python's garbage collector, when a run sets it off, away from the desktop's objects.

It works on whichever thread allocates most. A closed dialog leaves a Processing context behind,
and QGIS crashes if the layers in that are deleted from any thread but the main one.
"""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_lock = Lock()
_runs: set[object] = set()


@contextmanager
def older_objects_spared() -> Iterator[None]:
    """What exists already is not collected until the last of the runs side by side has ended."""
    run = object()
    with _lock:
        _runs.add(run)
        gc.freeze()
    try:
        yield
    finally:
        with _lock:
            _runs.remove(run)
            if not _runs:
                gc.unfreeze()

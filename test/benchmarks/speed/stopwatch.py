"""Times work inside a worker. It needs no QGIS, so that the peers can use it too."""

import time
from contextlib import contextmanager

runs = []
_looks = []


@contextmanager
def timed():
    """Add a run: its wall time, its CPU time and the longest wait for a look at Cancel."""
    started = time.process_time()
    _looks[:] = [time.perf_counter()]
    yield
    look()
    runs.append(
        {
            "wall": _looks[-1] - _looks[0],
            "cpu": time.process_time() - started,
            "wait": max(later - earlier for earlier, later in zip(_looks, _looks[1:])),
        }
    )


def look():
    _looks.append(time.perf_counter())

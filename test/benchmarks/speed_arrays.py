"""The timed work that needs no QGIS, beside its peers. It runs in build/peers; see speed.py."""

import importlib.util
import json
import os
import resource
import sys
import time
import warnings
from pathlib import Path

import numpy as np

spec = importlib.util.spec_from_file_location("inhabit", Path(__file__).parents[2] / "__init__.py")
sys.modules["inhabit"] = importlib.util.module_from_spec(spec)

from inhabit.models.progress import Progress  # noqa: E402

THREADS = Progress(threads=os.cpu_count())


def gabriel(is_peer):
    xy = np.random.default_rng(0).random((120_000, 2)) * (110_000, 69_000)
    if not is_peer:
        from inhabit.models.spatial.gabriel import gabriel_edges

        return lambda: gabriel_edges(xy, progress=THREADS), lambda edges: edges
    from libpysal.weights import Gabriel

    def as_edges(weights):
        pairs = [(a, b) for a, others in weights.neighbors.items() for b in others if a < b]
        return np.array(sorted(pairs))

    Gabriel(xy[:100])  # compiles
    return lambda: Gabriel(xy), as_edges


def contributions(is_peer):
    from sklearn.ensemble import RandomForestRegressor

    rng = np.random.default_rng(0)
    seen, rows = rng.random((199, 22)), rng.random((5000, 22))
    forest = RandomForestRegressor(100, random_state=0).fit(seen, seen @ rng.random(22))
    if is_peer:
        from treeinterpreter import treeinterpreter

        return lambda: treeinterpreter.predict(forest, rows), lambda result: result[2]
    from inhabit.models.learning import explanation, growing

    def explain():
        return explanation.contributions(
            growing.from_estimators(forest.estimators_), rows, 0, THREADS
        )

    return explain, lambda result: result[1]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    name, _, out, repeats = sys.argv[1:]
    work, answer = globals()[name.removesuffix("_peer")](name.endswith("_peer"))
    seconds = []
    for _ in range(int(repeats)):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    np.save(Path(out) / f"{name}.npy", answer(result))
    print(json.dumps({"seconds": seconds, "megabytes": peak}))

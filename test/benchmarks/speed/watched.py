"""QGIS inside a worker, with every look at the cancel button noted."""

from pathlib import Path

import harness
import stopwatch

import helpers

harness.start()


class Watched(helpers.Feedback):
    def isCanceled(self):
        stopwatch.look()
        return False


def run(name, **parameters):
    return helpers.run(name, Watched(), **parameters)


def algorithm(name, parameters):
    """One run into new files. Returns the outputs that are numbers."""
    for key, value in parameters.items():
        if key.startswith("OUTPUT") and Path(value).is_file():
            Path(value).unlink()
    with stopwatch.timed():
        result = run(name, **parameters)
    return {key: value for key, value in result.items() if isinstance(value, (int, float))}


def in_turn(steps):
    """A step is named after its algorithm, with “:” and a remark where that runs twice."""
    for step, parameters in steps.items():
        algorithm(step.partition(":")[0], parameters)

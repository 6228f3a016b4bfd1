"""Starts workers, and words what they measured."""

import json
import os
import signal
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import Check

from helpers import ROOT

HERE = Path(__file__).parent
FOLDER = ROOT / "build" / "benchmark"
REPEATS = 3
LONGEST_WAIT = 2.5  # seconds; "about two"
_STOPPED = 128 + signal.SIGALRM


@dataclass(frozen=True)
class Timing:
    runs: list[dict[str, float]]
    megabytes: float
    answer: Any

    @property
    def seconds(self):
        return statistics.median(run["wall"] for run in self.runs)

    @property
    def first(self):
        """The first run also imports the libraries."""
        return self.runs[0]["wall"]

    @property
    def wait(self):
        return max(run["wait"] for run in self.runs)

    def __str__(self):
        cpu = statistics.median(run["cpu"] for run in self.runs)
        return f"{self.seconds:.2f} s ({cpu:.2f} CPU), {self.megabytes:,.0f} MB"


def measure(case, *arguments, repeats=REPEATS, limit=0, checkout=ROOT, peers=None):
    """Time MODULE.FUNCTION, or return None if it is stopped after `limit` seconds.

    `checkout` holds the plugin to run, and `peers` names another environment under build/.
    """
    python = ROOT / "build" / peers / "bin/python" if peers else sys.executable
    paths = [str(checkout / "test/benchmarks")]
    if not peers:
        paths.append(os.environ.get("PYTHONPATH"))
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
    task = {"case": case, "arguments": arguments, "repeats": repeats, "limit": round(limit)}
    # A child's peak memory would start from ours, were it not for the shell in between.
    shell = ["sh", "-c", '"$@"; exit $?', "sh"]
    command = [*shell, python, HERE / "worker.py", json.dumps(task, default=str)]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode == _STOPPED:
        return None
    if done.returncode:
        raise RuntimeError(f"{case} failed:\n{done.stderr}")
    return Timing(**json.loads(done.stdout.splitlines()[-1]))


def measure_algorithm(name, parameters, **options):
    return measure("watched.algorithm", name, parameters, **options)


def results(name):
    """A folder for outputs."""
    folder = FOLDER / "results" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def faster(what, ours, peer_name, peer, least):
    gain = peer.seconds / ours.seconds
    measured = f"{ours}; {peer_name} {peer}; **{gain:.1f}× faster**"
    return Check(what, measured, f"≥ {least}×", gain >= least)


def near(what, ours, floor_name, floor, most):
    times = ours.seconds / floor.seconds
    measured = f"{ours}; {floor_name} {floor}; **{times:.1f}× that**"
    return Check(what, measured, f"≤ {most}×", times <= most)


def fits(what, ours, megabytes):
    return Check(what, str(ours), f"≤ {megabytes:,} MB", ours.megabytes <= megabytes)


def answers(found, agree):
    return Check("Answers", found, "agree", bool(agree))


def cancelling(*timings):
    wait = max(timing.wait for timing in timings)
    return Check("Longest wait for a cancel", f"{wait:.1f} s", "about 2 s", wait <= LONGEST_WAIT)

"""`make benchmark`: each case beside its peer, or only those named. "scale" is the tenfold run."""

import json
import os
import platform
import statistics
import subprocess
import sys
from pathlib import Path

import harness
import speed_agreement
from harness import Check

from helpers import ROOT, run

HERE, FOLDER = Path(__file__).parent, ROOT / "build" / "benchmark"
REPEATS = 3
# The work, the peer, and the least speed-up; below 1, the peer is a floor to stay near.
CASES = {
    "density": ("`poidensity`, 1 km, 30 m cells", "QGIS Heatmap", 4),
    "surfaces": ("`surfacestats` on 120,000 buildings", "zonal statistics × 3", 3),
    "features": ("The paper's 22 features", "the stock chain", 2),
    "gabriel": ("Gabriel graph of 120,000 points", "libpysal", 3),
    "contributions": ("Contributions, 100 trees, 5,000 rows", "treeinterpreter", 10),
    "population": ("`estimatepopulation`", "reading and writing", 1 / 8),
    "landuse": ("`maplanduse`", "reading and writing", 1 / 15),
    "window": ("`surfacestats` on 1.6 billion cells", "the city's own raster", 1 / 2),
}


def sample(scale):
    city, out = FOLDER / f"city-{scale}", FOLDER / f"out-{scale}"
    out.mkdir(parents=True, exist_ok=True)
    run("samplecity", OUTPUT=city, SCALE=scale, LOAD_LAYERS=False)
    return city, out


def measure(name, city, out, repeats=REPEATS):
    """In a process of its own, so that the peak memory is the case's."""
    command, environment = [sys.executable, HERE / "speed_cases.py"], dict(os.environ)
    if name.startswith(("gabriel", "contributions")):
        command = [ROOT / "build/peers/bin/python", HERE / "speed_arrays.py"]
        environment.pop("PYTHONPATH", None)
    # A child's peak would start from ours, were it not for the shell in between.
    command = ["sh", "-c", '"$@"; exit $?', "sh", *command, name, city, out, str(repeats)]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    found = json.loads(done.stdout.splitlines()[-1])
    found["median"] = statistics.median(found["seconds"])
    return {**found, "shown": f"{found['median']:.2f} s, {found['megabytes']:,.0f} MB"}


def cancelling(what, found):
    wait = found["wait"]
    return Check(f"{what}: longest wait for a cancel", f"{wait:.1f} s", "about 2 s", wait <= 2)


def checks(names):
    city, out = sample(30)
    ours = {}
    for name in filter(CASES.__contains__, names):
        what, peer_name, least = CASES[name]
        ours[name], peer = measure(name, city, out), measure(f"{name}_peer", city, out)
        gain = peer["median"] / ours[name]["median"]
        ratio = f"{gain:.1f}× faster" if least > 1 else f"{1 / gain:.1f}× that"
        measured = f"{ours[name]['shown']}; {peer_name} {peer['shown']}; **{ratio}**"
        yield Check(
            what, measured, f"≥ {least}×" if least > 1 else f"≤ {1 / least:g}×", gain >= least
        )
        found, agrees = getattr(speed_agreement, name)(city, out)
        yield Check("Answers", found, "agree", bool(agrees))
        if name in ("population", "landuse"):
            yield cancelling(what, ours[name])
    if "scale" in names:
        large = sample(300)
        for name in ("population", "landuse"):
            small, found = ours.get(name) or measure(name, city, out), measure(name, *large, 1)
            what, times = f"{CASES[name][0]}, tenfold", found["median"] / small["median"]
            met = times <= 12 and found["megabytes"] <= 3000
            yield Check(what, f"{found['shown']}; **{times:.1f}× the time**", "≤ 12×, ≤ 3 GB", met)
            yield cancelling(what, found)


if __name__ == "__main__":
    harness.start()
    print(f"{platform.machine()}, {os.cpu_count()} cores; medians of {REPEATS} runs\n")
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    sys.exit(0 if harness.show(checks(sys.argv[1:] or [*CASES, "scale"])) else 1)

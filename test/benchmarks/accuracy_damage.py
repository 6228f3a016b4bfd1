"""Flood damage by building, against Delft-FIAT's answers for Kampen and CanFlood's tutorial."""

import csv
import tempfile
from pathlib import Path

import numpy as np
from harness import Check, data

from helpers import run

EUROPE = 2
PERIODS = (50, 100, 200, 1000)


def rows(relative):
    with open(data(f"flood/{relative}"), encoding="utf-8") as file:
        return list(csv.DictReader(file))


def european_curves(folder):
    """The three curves that Delft-FIAT was given, as a table for CURVES."""
    path = Path(folder) / "curves.csv"
    lines = [
        f"{row['type']},{row['depth_m']},{row['fraction']}"
        for row in rows("curves/jrc_curves.csv")
        if row["continent"] == "europe"
        and row["type"] in ("residential", "commercial", "industrial")
    ]
    path.write_text("\n".join(["use,depth_m,fraction", *lines]), encoding="utf-8")
    return path


def compared(what, result, field, place, their_field):
    by_id = {int(row["object_id"]): row[their_field] for row in rows(f"{place}/fiat_reference.csv")}
    theirs = np.array([float(by_id[key]) for key in result.column("object_id")])
    ours = result.numbers(field)
    off = np.nansum(ours) / theirs.sum() - 1
    is_damaged = (theirs > 0) | (ours > 0)
    alike = np.isclose(ours, theirs, rtol=0.01)[is_damaged]
    measured = (
        f"{np.nansum(ours):,.0f} against {theirs.sum():,.0f} ({off:+.2%}); "
        f"{alike.sum():,} of {len(alike):,} damaged buildings within 1%"
    )
    return Check(what, measured, "Within 3%", bool(abs(off) <= 0.03))


def kampen():
    with tempfile.TemporaryDirectory() as folder:
        result = run(
            "flooddamage",
            INPUT=data("flood/kampen/buildings.gpkg"),
            DEPTHS=[data("flood/kampen/depth.tif")],
            CURVES=european_curves(folder),
            USE_FIELD="use",
            VALUE_FIELD="value",
        )
    yield compared("Kampen: damage", result, "damage", "kampen", "damage")


def canflood():
    inputs = {
        "INPUT": data("flood/canflood/assets.gpkg"),
        "DEPTHS": [data(f"flood/canflood/depth_{years}.tif") for years in PERIODS],
        "RETURN_PERIODS": ";".join(map(str, PERIODS)),
        "REGION": EUROPE,
        "VALUE_FIELD": "value",
    }
    result = run("flooddamage", **inputs)
    yield compared("CanFlood: expected annual damage", result, "ead", "canflood", "ead_damage")
    as_dry = run("flooddamage", **inputs, NODATA_IS_DRY=True)
    yield compared("The same, with no data as dry", as_dry, "ead", "canflood", "ead_damage")
    for years in PERIODS:
        what = f"CanFlood: the {years}-year flood"
        yield compared(what, result, f"dmg_{years}", "canflood", f"total_damage_{years}.0y")


def checks():
    yield from kampen()
    yield from canflood()

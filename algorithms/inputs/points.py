"""The parameters that place points."""

from __future__ import annotations

from ...models.messages import tr
from ..framework import parameters as p


def point_options(of: str) -> list[p.Definition]:
    """For points that come as a table, or on a Chinese web map's datum."""
    guessed = tr("For a table. Left empty, it is found by the usual names.")
    return [
        p.field("X_FIELD", tr("Longitude field"), guessed, of, optional=True),
        p.field("Y_FIELD", tr("Latitude field"), guessed, of, optional=True),
        point_datum(),
    ]


def point_datum() -> p.Definition:
    return p.choice(
        "POINT_DATUM",
        tr("Datum of the points"),
        tr("Amap and Tencent give GCJ-02, and Baidu gives BD-09. Both lie some 500 m off WGS 84."),
        datum_names(),
    )


def datum_names() -> list[str]:
    """In the order of `Datum`."""
    return [tr("The layer's CRS (WGS 84 for a table)"), tr("GCJ-02 (Amap)"), tr("BD-09 (Baidu)")]

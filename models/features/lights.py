"""Night-light features of zones."""

from __future__ import annotations

from ..arrays import Floats
from ..messages import tr
from ..progress import SILENT, Progress
from ..spatial.grid import Placed
from ..spatial.surface import slope_and_curvature
from ..spatial.zonal import coverage
from .feature import Feature, from_stats


def light_features(
    zones: Placed,
    radiance: Floats,
    cell_sizes: tuple[Floats, Floats],
    prefix: str = "ntl",
    progress: Progress = SILENT,
) -> tuple[list[Feature], Floats]:
    """Nine features of each zone, and the share of it that has data.

    They are the least, mean and greatest `radiance` (rows × columns, NaN for no data), its slope
    in degrees and its curvature. `cell_sizes` are each row's cell width and height in metres.
    """
    rows, columns = radiance.shape
    cover = coverage(zones, (rows, columns), progress.part(0, 0.6))
    level = cover.stats(radiance)
    slope, curvature = slope_and_curvature(radiance, *cell_sizes, progress.part(0.6, 1))
    label = tr("Night light") if prefix == "ntl" else prefix
    slope_label = tr("{what} slope", what=label)
    curvature_label = tr("{what} curvature", what=label)
    features = [
        *from_stats(prefix, label, level, "", "lights"),
        *from_stats(f"{prefix}_s", slope_label, cover.stats(slope), "°", "lights"),
        *from_stats(f"{prefix}_c", curvature_label, cover.stats(curvature), "", "lights"),
    ]
    return features, level.covered

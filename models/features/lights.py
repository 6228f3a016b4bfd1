"""Night-light features of zones."""

from __future__ import annotations

from ..arrays import Floats
from ..messages import InhabitError, tr
from ..progress import SILENT, Progress
from ..spatial.grid import Placed
from ..spatial.surface import slope_and_curvature
from ..spatial.zonal import coverage, report_cover
from .feature import Feature, from_stats


def light_features(
    zones: Placed,
    radiance: Floats,
    cell_sizes: tuple[Floats, Floats],
    prefix: str,
    raster_name: str,
    progress: Progress = SILENT,
) -> tuple[list[Feature], Floats]:
    """Nine features, and the share of each zone that has data."""
    cover = coverage(zones, (radiance.shape[0], radiance.shape[1]), progress.part(0, 0.6))
    level = cover.stats(radiance)
    report_gaps(level.covered, raster_name, progress)
    slope, curvature = slope_and_curvature(radiance, *cell_sizes, progress.part(0.6, 1))
    label = tr("Night light") if prefix == "ntl" else prefix
    surfaces = (
        (prefix, label, level, ""),
        (f"{prefix}_s", tr("{what} slope", what=label), cover.stats(slope), "°"),
        (f"{prefix}_c", tr("{what} curvature", what=label), cover.stats(curvature), ""),
    )
    features = [feature for surface in surfaces for feature in from_stats(*surface, "lights")]
    return features, level.covered


def report_gaps(covered: Floats, raster_name: str, progress: Progress) -> None:
    if not (covered > 0).any():
        raise InhabitError(
            tr(
                "The raster {raster} has no data in any zone. Check that it is of this place, "
                "and its no-data value.",
                raster=raster_name,
            )
        )
    report_cover(covered, raster_name, progress)

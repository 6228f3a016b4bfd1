"""Night lights as features of zones."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.arrays import Floats
from ....models.features.feature import Feature
from ....models.features.lights import light_features
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ....models.spatial.surface import luojia_radiance
from ....models.spatial.zonal import report_cover
from ...io.context import Context, Input
from ...io.layer import Layer
from ...io.rasters import Window, open_raster


@dataclass(frozen=True)
class LightOptions:
    calibration: int
    band: int

    @property
    def is_luojia(self) -> bool:
        return self.calibration == 1


def read_lights(
    context: Context,
    raster: Input,
    zones: Layer,
    options: LightOptions,
    progress: Progress,
    prefix: str = "ntl",
) -> tuple[list[Feature], Floats]:
    """The zones' light features, and the share of each zone that has data."""
    window = Window(context, open_raster(context, raster), zones)
    values = window.read(options.band, zero_is_data=options.is_luojia)
    radiance = luojia_radiance(values) if options.is_luojia else values
    features, covered = light_features(
        window.zones, radiance, window.cell_sizes(), prefix, progress
    )
    if not (covered > 0).any():
        raise InhabitError(
            tr(
                "The raster {raster} has no data in any zone. Check that it is of this place, "
                "and its no-data value.",
                raster=window.name,
            )
        )
    report_cover(covered, window.name, progress)
    return features, covered

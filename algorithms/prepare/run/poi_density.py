"""POI density by zone."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.features.pois import poi_densities
from ...display import styles
from ...inputs.read.model_features import poi_group_columns
from ...inputs.read.pois import PoiOptions, poi_recipe, read_pois
from ...io.context import Context, Input, Output
from ...io.frame import Frame
from ...io.layer import columns_of
from ...io.raster_outputs import write_raster
from ...io.sinks import write_layer
from ...io.sources import read_layer


@dataclass(frozen=True)
class Options(PoiOptions):
    input: Input
    pois: Input
    categories: str
    output: Output
    output_raster: Output


def run(options: Options, context: Context) -> None:
    layer = read_layer(context, options.input)
    frame = Frame(context, layer)
    zones = frame.polygons(layer)
    pois = read_pois(context, options.pois, frame, zones, options, options.category_field)
    recipe = poi_recipe(context, pois, options, options.categories)

    wants_raster = options.output_raster.is_wanted
    densities = poi_densities(pois, recipe, zones, context.progress, keep_surfaces=wants_raster)

    mean = densities.features[1]
    style = styles.sequential(mean.name, mean.values, styles.GREEN).with_unit(mean.unit)
    columns = [*columns_of(densities.features), *poi_group_columns(densities.features)]
    write_layer(context, options.output, layer, columns, style)
    context.results["CATEGORIES_USED"] = ";".join(recipe.categories or [])
    if wants_raster:
        bands = densities.surfaces
        first_band = next(iter(bands.values()))
        style = styles.sequential("", first_band[::5, ::5], styles.GREEN).with_unit(mean.unit)
        write_raster(context, options.output_raster, densities.grid, frame.crs, bands, style)

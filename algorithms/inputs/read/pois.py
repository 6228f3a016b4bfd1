"""Points of interest, their groups, and their densities in zones."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ....models.arrays import Floats, Shapes, Texts
from ....models.features import poi_groups
from ....models.features.pois import Densities, poi_features, within_reach
from ....models.messages import InhabitError, tr
from ....models.progress import Progress
from ....models.spatial.geometry import single_points
from ....models.tables.reader import read_table
from ....models.text import split_list
from ...framework.about import RESOURCES
from ...io.context import Context, Input
from ...io.frame import Frame
from ...io.sources import read_layer
from .points import Footprints, PointOptions, located


@dataclass(frozen=True)
class PoiPlaceOptions(PointOptions):
    """Enough to place POIs, where they are not grouped."""

    pois: Input | None
    radius: float


@dataclass(frozen=True)
class PoiOptions(PoiPlaceOptions):
    category_field: str
    grouping: int
    group_table: Input | None
    cell_size: float | None


@dataclass(frozen=True)
class PoiRecipe:
    """How POIs become features. With neither categories nor a mapping they are one group."""

    radius: float
    cell: float = 0
    categories: list[str] | None = None
    mapping: dict[str, str] | None = None


@dataclass(frozen=True)
class Pois:
    name: str
    xy: Floats  # of those near the zones, in metres
    categories: Texts | None


def read_pois(
    context: Context,
    source: Input,
    frame: Frame,
    zones: Shapes,
    options: PoiPlaceOptions,
    category_field: str = "",
    footprints: Shapes | None = None,
) -> Pois:
    """The POIs near the zones. Give `footprints`, in the frame, to test the POIs' datum on them."""
    buildings = None if footprints is None else Footprints(frame, footprints)
    layer = located(context, read_layer(context, source), options, footprints=buildings)
    shapes, rows = single_points(layer.geometry)
    xy = frame.points(replace(layer, geometry=shapes))
    near = within_reach(zones, xy, options.radius, layer.name, context.progress)
    categories = layer.table.text(category_field)[rows][near] if category_field else None
    return Pois(layer.name, xy[near], categories)


def poi_recipe(
    context: Context,
    pois: Pois,
    options: PoiOptions,
    categories: str = "",
    prefer_paper: bool = False,
) -> PoiRecipe:
    """From the run's parameters. With `prefer_paper`, its groups are the default if they fit."""
    recipe = PoiRecipe(options.radius, options.cell_size or 0.0)
    grouping = 2 if options.group_table else options.grouping
    if grouping == 2 and not options.group_table:
        raise InhabitError(tr("Grouping by your own table needs that table. Set GROUP_TABLE."))
    if pois.categories is None:
        if grouping or categories:
            raise _no_categories(pois)
        return recipe
    if options.group_table:
        table = read_layer(context, options.group_table, all_fields=True).table
        return replace(recipe, mapping=poi_groups.read_mapping(table))
    if grouping == 1 or prefer_paper:
        mapping = poi_groups.read_mapping(read_table(RESOURCES / "poi_groups.csv"))
        if (
            grouping == 1
            or (poi_groups.by_mapping(pois.categories, mapping).member >= 0).mean() > 0.5
        ):
            return replace(recipe, mapping=mapping)
        context.progress.note(
            tr("The paper's four groups do not fit these POIs, so their own categories are used.")
        )
    chosen = split_list(categories)
    return replace(recipe, categories=chosen or poi_groups.common_categories(pois.categories))


def poi_densities(
    pois: Pois, recipe: PoiRecipe, zones: Shapes, progress: Progress, keep_surfaces: bool = False
) -> Densities:
    if recipe.mapping is None and recipe.categories is None:
        groups = poi_groups.one_group(len(pois.xy))
    elif pois.categories is None:
        raise _no_categories(pois)
    elif recipe.mapping is not None:
        groups = poi_groups.by_mapping(pois.categories, recipe.mapping)
        poi_groups.report_unmapped(pois.categories, groups, pois.name, progress)
    else:
        groups = poi_groups.by_category(pois.categories, recipe.categories or [])
        poi_groups.require_categories(groups, recipe.categories or [], pois.name, progress)
    poi_groups.report_sizes(groups, progress)
    return poi_features(zones, pois.xy, groups, recipe.radius, recipe.cell, progress, keep_surfaces)


def _no_categories(pois: Pois) -> InhabitError:
    return InhabitError(
        tr("The POIs of {layer} must be grouped by category. Set CATEGORY_FIELD.", layer=pois.name)
    )

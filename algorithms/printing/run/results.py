"""Our results by their fields, for a layer that has lost its style or is to show another field."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ....models.messages import tr
from ...display import styles
from ...display.styles import Style
from ...io.layer import Layer

SIDE_FIELDS = ("pop_source", "loss_src", "year", "event", "年份", "年度")
_PAGE_FIELDS = SIDE_FIELDS[2:]


@dataclass(frozen=True)
class Figure:
    heading: str
    note: str = ""
    unit: str = ""
    ramp: Sequence[str] = styles.PEOPLE
    is_class: bool = False


def figures() -> dict[str, Figure]:
    """One field for each kind of result."""
    people = tr("people")
    density = tr("people/km²")
    use = Figure(
        tr("Building use"),
        tr("Uses are estimated from the shape and surroundings of buildings whose use is known."),
        is_class=True,
    )
    in_money = tr(
        "Damage follows from water depth and depth-damage curves, in the values' currency."
    )
    in_peoples_unit = tr("Arrivals minus departures, in the unit of the population figures.")
    return {
        "pop": Figure(tr("Census count"), "", people),
        "pop_km2": Figure(
            tr("Population density"),
            tr("Census counts where there are any, and a model's estimates elsewhere."),
            density,
        ),
        "pop_scaled": Figure(tr("People"), tr("Scaled to add up to the given totals."), people),
        "people": Figure(tr("People"), tr("Estimates, made from counts for larger zones."), people),
        "people_km2": Figure(
            tr("Population density"), tr("Estimates, summed within each polygon."), density
        ),
        "people_pct": Figure(
            tr("Share of people flooded"),
            tr("People in the buildings that the flood reaches, as a share of all."),
            "%",
            styles.WATER,
        ),
        "unplaced": Figure(tr("People in no building"), "", people, styles.PURPLE),
        "use": use,
        "use_corr": use,
        "use_test": use,
        "ask": Figure(tr("Order of labelling"), ramp=styles.PURPLE),
        "parts": Figure(tr("Parts"), ramp=styles.PURPLE),
        "shp_area": Figure(tr("Building footprint"), "", "m²", styles.PURPLE),
        "bld_foot": Figure(tr("Building footprint"), "", "m²", styles.WATER),
        "ntl_mean": Figure(tr("Night lights"), ramp=styles.PURPLE),
        "poi_mean": Figure(tr("POIs"), "", tr("per km²"), styles.GREEN),
        "poi1_mean": Figure(tr("POIs of the largest group"), "", tr("per km²"), styles.GREEN),
        "flood_m": Figure(tr("Water depth"), "", "m", styles.WATER),
        "damage": Figure(tr("Flood damage"), in_money),
        "ead": Figure(tr("Expected damage a year"), in_money),
        "loss_est": Figure(
            tr("Houses lost"),
            tr("Estimates of a model that learned from past floods. They are no survey."),
            tr("houses"),
        ),
        "net_mig": Figure(tr("Net migration"), in_peoples_unit),
        "mig_est": Figure(tr("Net migration, forecast"), in_peoples_unit),
        "driver_src": Figure(tr("Strongest source"), is_class=True),
    }


def main_field(names: Sequence[str]) -> str:
    """Each run adds its fields at the end, so the last one is that of the latest result."""
    known = figures()
    return next((name for name in reversed(names) if name.lower() in known), "")


def figure_of(field: str, alias: str) -> Figure:
    figure = figures().get(field.lower(), Figure(alias or field))
    # Only the alias tells residents from people in a flood.
    return replace(figure, heading=alias) if field.lower() == "people" and alias else figure


def style_of(layer: Layer, field: str, figure: Figure) -> Style:
    """`layer` holds `field`, and those of SIDE_FIELDS that it has."""
    cells = layer.table.column(field)
    if figure.is_class or any(isinstance(cell, str) for cell in cells):
        style = styles.categories(field, cells)
    else:
        values = layer.table.numbers(field)
        if (values < 0).any():
            style = styles.diverging(field, values)
        else:
            style = styles.sequential(field, values, figure.ramp)
        style = style.with_unit(figure.unit)
    if field.lower().startswith("pop_") and layer.has("pop_source"):
        style = style.hatched("pop_source", ["estimated"], tr("Estimated, without a count"))
    if field.lower().startswith("loss_") and layer.has("loss_src"):
        style = style.hatched("loss_src", ["reported"], tr("Reported"))
    for page_field in filter(layer.has, _PAGE_FIELDS):
        if _repeats_shapes(layer):
            return style.paged(page_field, layer.table.column(page_field)).with_note(figure.note)
    return style.with_note(figure.note)


def place_count(layer: Layer) -> int:
    return len(np.unique(shapely.bounds(layer.geometry), axis=0))


def _repeats_shapes(layer: Layer) -> bool:
    """Buildings may have a year too, of construction."""
    return 2 * place_count(layer) <= len(layer)

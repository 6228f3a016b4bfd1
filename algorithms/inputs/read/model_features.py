"""A model's features, read from a layer's fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ....models.features.feature import Feature, FeatureInfo
from ....models.messages import InhabitError, listed, tr
from ....models.tables.table import resolve_field
from ...io.field_names import cut
from ...io.layer import Layer

_QUOTED = re.compile("“(.*)”")


def chosen_features(
    layer: Layer,
    names: Sequence[str],
    answers: Sequence[str],
    source_of: Callable[[str], str] = lambda name: "",
) -> list[Feature]:
    """The fields `names`, for training. `answers` are fields that would give the target away."""
    names = list(dict.fromkeys(resolve_field(n, layer.fields.names(), layer.name) for n in names))
    if leaks := [name for name in names if name.lower() in map(str.lower, answers)]:
        raise InhabitError(
            tr(
                "{fields} would give the answer away, and make the scores false. Take it out of "
                "FEATURES.",
                fields=listed(leaks),
            )
        )
    return [
        Feature(name, _alias(layer, name) or name, layer.table.numbers(name), "", source_of(name))
        for name in names
    ]


def saved_features(layer: Layer, wanted: Sequence[FeatureInfo]) -> list[Feature]:
    """The fields that a model needs, also under the names that a shapefile has cut them to."""
    shorts = [cut(info.name).lower() for info in wanted]
    found = [
        info.name if layer.has(info.name) or shorts.count(short) > 1 else short
        for info, short in zip(wanted, shorts)
    ]
    if missing := [info.name for info, name in zip(wanted, found) if not layer.has(name)]:
        raise InhabitError(
            tr(
                "{layer} lacks fields that the model needs: {fields}. Build them as for training. "
                "If a shapefile has cut their names, use a GeoPackage.",
                layer=layer.name,
                fields=listed(missing, 20),
            )
        )
    for info, name in zip(wanted, found):
        # poi1 is whichever category was the largest, and that differs from city to city.
        trained, here = _QUOTED.search(info.label), _QUOTED.search(_alias(layer, name))
        if trained and here and trained[1] != here[1]:
            raise InhabitError(
                tr(
                    "The field {field} holds “{here}” in {layer}, but held “{trained}” in "
                    "training. Build the POI densities again with the CATEGORIES of the training "
                    "run.",
                    field=name,
                    here=here[1],
                    layer=layer.name,
                    trained=trained[1],
                )
            )
    return [
        Feature(info.name, info.label, layer.table.numbers(name), info.unit, info.source)
        for info, name in zip(wanted, found)
    ]


def _alias(layer: Layer, name: str) -> str:
    return str(layer.fields[layer.fields.lookupField(name)].alias())

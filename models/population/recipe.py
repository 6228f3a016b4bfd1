"""The settings that built a model's features, so that another run can build the same."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class PoiSettings:
    radius: float
    cell: float
    categories: list[str] | None
    mapping: dict[str, str] | None


@dataclass(frozen=True)
class Recipe:
    is_luojia: bool
    band: int
    floor_height: float
    pois: PoiSettings | None = None

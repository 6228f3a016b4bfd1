"""The towns' polygons, and their yearly record as a panel and as yearbook tables."""

from __future__ import annotations

from ...arrays import Floats, objects
from ...messages import tr
from ...progress import Progress
from ..city import City
from ..content import Rows, Vector
from ..towns import CENSUS_YEAR, NAMES, YEARS, outlines, simulate_towns


def build_regions(city: City, progress: Progress) -> Vector:
    """The polygons of the panel's towns."""
    about = tr("The towns of the panel, east of the city.")
    return Vector(about, outlines(city), {"region": objects(NAMES)}, "region", "#8066a182")


def build_panel(city: City, progress: Progress) -> Rows:
    """The towns' record, with one row a town and year."""
    towns = simulate_towns(city)
    grids = {
        "population": towns.people,
        "birth_rate": towns.birth_rate,
        "death_rate": towns.death_rate,
        **towns.indicators,
        "true_mig": towns.migration,
    }
    rows = [
        [name, year, *(grid[town, at].item() for grid in grids.values())]
        for town, name in enumerate(NAMES)
        for at, year in enumerate(YEARS.tolist())
    ]
    about = tr(
        "Each town's population, births and deaths per 1,000, and four indicators, by year. A "
        "census corrects the population in {year}, which looks like migration but is not.",
        year=CENSUS_YEAR,
    )
    return Rows(about, ["region", "year", *grids], rows)


def build_yearbook_people(city: City, progress: Progress) -> Rows:
    """The towns' population, as a statistics bureau exports it."""
    about = tr("The towns' population as a bureau exports it, with titles and a total row.")
    return _as_yearbook(about, "年末常住人口(人)", simulate_towns(city).people, total=True)


def build_yearbook_births(city: City, progress: Progress) -> Rows:
    """The towns' birth rate, as a statistics bureau exports it."""
    about = tr("The towns' births per 1,000 people, as a bureau exports them.")
    return _as_yearbook(about, "人口出生率(‰)", simulate_towns(city).birth_rate)


def build_yearbook_deaths(city: City, progress: Progress) -> Rows:
    """The towns' death rate, as a statistics bureau exports it."""
    about = tr("The towns' deaths per 1,000 people, as a bureau exports them.")
    return _as_yearbook(about, "人口死亡率(‰)", simulate_towns(city).death_rate)


def _as_yearbook(about: str, indicator: str, values: Floats, total: bool = False) -> Rows:
    """As the National Bureau of Statistics lays a table out: titles, years descending, a source."""

    def line(text: str) -> list[str]:
        return [text, *[""] * len(YEARS)]

    rows = [line(f"指标：{indicator}"), line(f"时间：最近{len(YEARS)}年")]
    rows.append(["地区", *(f"{year}年" for year in YEARS[::-1])])
    if total:
        rows.append(["合计", *values.sum(axis=0)[::-1].tolist()])
    rows += [[name, *own[::-1].tolist()] for name, own in zip(NAMES, values)]
    return Rows(about, line("数据库：分镇年度数据"), [*rows, line("数据来源：合成数据")])

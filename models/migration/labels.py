"""What the labels of a panel mean: which year, which region, and whether a total."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable

from ..census.matching_totals import says_total
from ..census.names import Level, parse_name
from ..messages import InhabitError, tr

_YEAR = re.compile(
    r"(?:[xyf_]|yr|year)?((?:1[89]|2[01])\d\d)"
    r"(?:\.0+|年[末底度]?|[-/年]\d\d?[-/月]\d\d?日?(?:t?00:00(?::00)?)?)?(?:\[yr\d{4}\])?"
    r"(?:\((?:百?[千万亿]人|thousand|million)\))?"  # as Read table adds a title's unit
)
_FOOTNOTE_OR_SPACE = re.compile(r"[①-⑳*'\s]")
_SPAN = re.compile(r"(\d{4})(?:[-–—~～至](\d{4}))?")
_GROUP_OF_REGIONS = re.compile(
    r"中国|china|national|nationwide|wholecountry|(?:全[国省市])?平均值?|(?:national)?average"
    r"|(?:[东中西]部|东北|华[北东中南]|西[南北]|中南)地区"
)


def parse_year(text: str | None) -> int | None:
    """2016 from "2016年", "Y2016" or "2016-12-31". None for anything else."""
    plain = unicodedata.normalize("NFKC", _FOOTNOTE_OR_SPACE.sub("", text or ""))
    found = _YEAR.fullmatch(plain.lower())
    return int(found[1]) if found else None


def parse_years(text: str, parameter: str) -> list[int]:
    """The years of a list such as "2010, 2014-2017"."""
    years: set[int] = set()
    joined = re.sub(r"\s*([-–—~～至])\s*", r"\1", text.replace("年", ""))
    for part in filter(None, re.split(r"[\s,;，；、]+", joined)):
        span = _SPAN.fullmatch(part)
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise InhabitError(
                tr(
                    "{parameter}: “{value}” is not a year. Write years as in 2010, 2014-2017.",
                    parameter=parameter,
                    value=part,
                )
            )
        years.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(years)


def is_total(name: str) -> bool:
    return says_total(name) or bool(_GROUP_OF_REGIONS.fullmatch(parse_name(name).whole))


def region_keys(sightings: Iterable[tuple[str, Hashable]]) -> dict[str, str]:
    """One key for all spellings of a region, from each name and a list in which it stands.

    北京 and 北京市 share a key. 吉林省 and 吉林市 do not, as their ranks differ; nor do 长沙市 and
    长沙县 if they stand in one list.
    """
    seen = set(sightings)
    parsed = {name: parse_name(name) for name in {name for name, _ in seen}}
    ranks, together = defaultdict(set), defaultdict(set)
    for name, where in seen:
        place = parsed[name]
        if place.level is not Level.UNSTATED:
            ranks[place.stem].add(place.level)
        if place.level in (Level.COUNTY, Level.TOWNSHIP):
            together[place.stem, where, place.whole.isascii()].add(place.whole)
    shared = {stem for stem, levels in ranks.items() if len(levels) > 1}
    shared |= {stem for (stem, *_), spellings in together.items() if len(spellings) > 1}
    return {
        name: (place.whole if place.stem in shared else place.stem) or name
        for name, place in parsed.items()
    }


def fullest_names(keys: dict[str, str]) -> dict[str, str]:
    """The spelling to show for each key: Chinese before English, and long before short."""
    ordered = sorted(keys, key=lambda name: (not name.isascii(), len(name), name))
    return {keys[name]: name for name in ordered}

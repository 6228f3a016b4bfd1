"""The houses lost in past floods."""

from __future__ import annotations

from ...messages import tr
from ...progress import Progress
from .. import region
from ..city import City
from ..content import Rows


def build(city: City, progress: Progress) -> Rows:
    names = [region.storm(city, number).name for number in range(region.EVENTS)]
    rows = [
        [event, county, lost]
        for event, losses in zip(names, region.losses(city, range(region.EVENTS)).tolist())
        for county, lost in zip(region.county_names(), losses)
    ]
    about = tr("The houses lost in each county in each past flood.")
    return Rows(about, ["event", "county", "lost"], rows)

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...models.messages import InhabitError, tr
from ..framework import dependencies
from ..framework import parameters as p
from ..framework.base import About, Algorithm
from . import _predictor_inputs as inputs

if TYPE_CHECKING:
    from qgis.core import QgsProcessingContext

    from ..framework.job import Job

_RAIN = ("RAINFALL", "RAINFALL_FILES", "GAUGES")
_PARTS = (
    *("rain_days", "rain_gaps", "rain_cover", "gauge_km", "elev_mean", "elev_sd"),
    *("river_len", "river_dens", "river_dist"),
)


class FloodPredictors(Algorithm):
    NAME = "floodpredictors"

    def about(self) -> About:
        return About(
            tr("Build flood predictors"),
            tr(
                "Gives each county or other unit an event's rainfall and wettest day, a terrain "
                "index and a river index.\n\n"
                "With a table of past events and their damage, it gives one row a unit and event, "
                "ready for training. A day without data is reported and never taken as dry. Both "
                "indices run from 0 to 1 on a fixed scale, so a model carries over to other units."
            ),
            tr("flood, rain, rainfall, precipitation, gauge, NetCDF, DEM, terrain, river"),
        )

    def define(self) -> list[p.Definition]:
        return [
            p.source("INPUT", tr("Units"), tr("Counties or other areas."), p.POLYGONS),
            p.raster(
                "RAINFALL", tr("Daily rain raster"), tr("A band a day, as GeoTIFF or NetCDF."), True
            ),
            p.source(
                "GAUGES",
                tr("Gauge readings"),
                tr("Instead of a raster: a row a reading, a column a gauge, or a column a day."),
                p.TABLE,
                True,
            ),
            p.text(
                "START_DATE",
                tr("First day"),
                tr("Such as 2020-07-01. Left empty, the rain's first."),
            ),
            p.text("END_DATE", tr("Last day"), tr("It counts too. Left empty, the rain's last.")),
            p.raster("DEM", tr("Elevation"), tr("Heights in metres."), True),
            p.source(
                "RIVERS", tr("Rivers"), tr("Use the same layer for every run."), p.LINES, True
            ),
            p.source(
                "EVENTS",
                tr("Past events"),
                tr("For training: a table with each event's name, start and end."),
                p.TABLE,
                True,
            ),
            p.source(
                "DAMAGE",
                tr("Past damage"),
                tr("A table with a row a unit and event. Its fields are joined to the result."),
                p.TABLE,
                True,
            ),
            p.field(
                "UNIT_FIELD",
                tr("Name or code of the units"),
                tr("Joins the damage, or a table of the units' own daily rain."),
                optional=True,
            ),
            *p.advanced(
                *inputs.raster_options(),
                *inputs.rain_options(),
                *inputs.gauge_options(),
                *inputs.event_options(),
                p.overwrite_fields(),
            ),
            p.sink(
                "OUTPUT",
                tr("Flood predictors"),
                tr("Gains rain_total, rain_max, terrain and river, and their parts."),
                p.POLYGONS,
            ),
        ]

    def checkParameterValues(
        self, parameters: dict[str, Any], context: QgsProcessingContext
    ) -> tuple[bool, str]:
        if not dependencies.fault(self.NEEDS):
            from ._rain import several_variables

            files = parameters.get("RAINFALL_FILES")
            for path in (
                parameters.get("RAINFALL"),
                *(files[:1] if isinstance(files, list) else []),
            ):
                if message := several_variables(path):
                    return False, message
        return super().checkParameterValues(parameters, context)

    def compute(self, job: Job) -> None:
        from dataclasses import replace

        from ...models.flood.indices import river_features, terrain_features
        from ..display import styles
        from ..io.layer import Column, columns_of
        from ..io.rasters import Window, open_raster
        from ._events import read_events, repeated
        from ._rain import rain_features

        layer, names = job.layer("INPUT"), _main_fields(job)
        job.reserve(layer, names)
        frame, periods, features = job.frame(layer), None, []
        columns: list[Column] = []
        shapes = frame.polygons(layer)
        if job.given("EVENTS"):
            events, columns = read_events(job, layer, [*names, *_PARTS])
            periods = events.periods
        if "rain_total" in names:
            features += rain_features(job, layer, frame, shapes, periods, job.progress.part(0, 0.5))
        if job.given("DEM"):
            dem = Window(job, open_raster(job, job.option("DEM")), layer)
            features += terrain_features(
                dem.zones, dem.read(), dem.name, job.progress.part(0.5, 0.7)
            )
        if job.given("RIVERS"):
            rivers, progress = job.layer("RIVERS"), job.progress.part(0.7, 1)
            features += river_features(shapes, frame.shapes(rivers), rivers.name, progress)
        if periods:
            layer = repeated(layer, len(periods))
            features = [
                replace(f, values=f.values.repeat(len(layer) // len(f.values))) for f in features
            ]
        style = styles.sequential(features[0].name, features[0].values, styles.WATER)
        job.write("OUTPUT", layer, [*columns, *columns_of(features)], style, page_by="event")


def _main_fields(job: Job) -> list[str]:
    """The chief fields that the given inputs yield. Refuses inputs that do not go together."""
    sources = sum(map(job.given, _RAIN))
    if sources > 1:
        raise InhabitError(tr("Give the rain in one way: RAINFALL, RAINFALL_FILES or GAUGES."))
    if job.given("EVENTS") and (job.given("START_DATE") or job.given("END_DATE")):
        raise InhabitError(tr("EVENTS has dates of its own. Leave START_DATE and END_DATE empty."))
    if job.given("GAUGES") and (job.given("FIRST_BAND") or job.given("LAST_BAND")):
        raise InhabitError(tr("Gauges have no bands. Set START_DATE and END_DATE instead."))
    if job.given("DAMAGE") and not job.given("EVENTS"):
        raise InhabitError(tr("DAMAGE needs the events' dates. Set EVENTS too."))
    names = ["rain_total", "rain_max"] * sources
    names += ["terrain"] * job.given("DEM") + ["river"] * job.given("RIVERS")
    if not names:
        raise InhabitError(tr("There is nothing to measure. Set RAINFALL, GAUGES, DEM or RIVERS."))
    return names

"""Short ways to declare parameters. Each takes a label and a line of help."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qgis.core import (
    QgsProcessing,
    QgsProcessingOutputNumber,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)

from ...models.messages import tr

Definition = Any  # a QGIS parameter or output definition

POLYGONS = QgsProcessing.SourceType.TypeVectorPolygon
LINES = QgsProcessing.SourceType.TypeVectorLine
SHAPES = QgsProcessing.SourceType.TypeVectorAnyGeometry
TABLE = QgsProcessing.SourceType.TypeVector  # with or without geometry

# What a dialog offers first: the names that our own earlier steps write.
_USUAL_FIELDS = {
    "NAME_FIELD": "name",
    "CENSUS_NAME_FIELD": "name",
    "POPULATION_FIELD": "pop",
    "CENSUS_COUNT_FIELD": "population",
    "LOSS_FIELD": "lost",
    "LABEL_FIELD": "label",
    "REGION_FIELD": "region",
    "YEAR_FIELD": "year",
    "MIGRATION_FIELD": "net_mig",
}


def described(definition: Definition, help: str) -> Definition:
    definition.setHelp(help)
    return definition


def advanced(*definitions: Definition) -> list[Definition]:
    for definition in definitions:
        definition.setFlags(definition.flags() | QgsProcessingParameterDefinition.Flag.FlagAdvanced)
    return list(definitions)


def source(name: str, label: str, help: str, kind: Any, optional: bool = False) -> Definition:
    return described(QgsProcessingParameterFeatureSource(name, label, [kind], None, optional), help)


def raster(name: str, label: str, help: str, optional: bool = False) -> Definition:
    return described(QgsProcessingParameterRasterLayer(name, label, None, optional), help)


def field(
    name: str,
    label: str,
    help: str,
    of: str = "INPUT",
    optional: bool = False,
    several: bool = False,
) -> Definition:
    """A field of any type: numbers often arrive as text."""
    definition = QgsProcessingParameterField(
        name, label, parentLayerParameterName=of, allowMultiple=several, optional=optional
    )
    if not optional and name in _USUAL_FIELDS:
        definition.setGuiDefaultValueOverride(_USUAL_FIELDS[name])
    return described(definition, help)


def choice(name: str, label: str, help: str, options: Sequence[str]) -> Definition:
    return described(QgsProcessingParameterEnum(name, label, list(options), False, 0), help)


def flag(name: str, label: str, help: str, default: bool = False) -> Definition:
    return described(QgsProcessingParameterBoolean(name, label, default), help)


def text(name: str, label: str, help: str, default: str | None = None) -> Definition:
    """Without a default it is optional."""
    definition = QgsProcessingParameterString(name, label, default, False, default is None)
    return described(definition, help)


def number(
    name: str, label: str, help: str, default: float | None, least: float = 0, most: float = 1e9
) -> Definition:
    """Without a default it is optional."""
    kind = QgsProcessingParameterNumber.Type.Double
    definition = QgsProcessingParameterNumber(
        name, label, kind, default, default is None, least, most
    )
    definition.setMetadata({"widget_wrapper": {"decimals": 2}})
    return described(definition, help)


def integer(
    name: str, label: str, help: str, default: int | None, least: int = 0, most: int = 10**9
) -> Definition:
    """Without a default it is optional."""
    kind = QgsProcessingParameterNumber.Type.Integer
    definition = QgsProcessingParameterNumber(
        name, label, kind, default, default is None, least, most
    )
    return described(definition, help)


def file(name: str, label: str, help: str, file_filter: str, optional: bool = False) -> Definition:
    definition = QgsProcessingParameterFile(name, label, optional=optional, fileFilter=file_filter)
    return described(definition, help)


def sink(
    name: str, label: str, help: str, kind: Any = SHAPES, optional: bool = False, made: bool = True
) -> Definition:
    """`made` says whether a dialog asks for an optional output unless told not to."""
    definition = QgsProcessingParameterFeatureSink(name, label, kind, None, optional, made)
    return described(definition, help)


def raster_output(name: str, label: str, help: str, optional: bool = False) -> Definition:
    definition = QgsProcessingParameterRasterDestination(name, label, None, optional, not optional)
    return described(definition, help)


def file_output(name: str, label: str, help: str, file_filter: str) -> Definition:
    definition = QgsProcessingParameterFileDestination(name, label, file_filter, None, True, True)
    return described(definition, help)


def number_output(name: str, label: str) -> Definition:
    return QgsProcessingOutputNumber(name, label)


def overwrite_fields() -> Definition:
    return flag(
        "OVERWRITE_FIELDS",
        tr("Replace fields of the same name"),
        tr("Lets new fields take the place of the input's own, as in a run on an earlier result."),
    )


def seed() -> Definition:
    return integer(
        "SEED", tr("Random seed"), tr("The same seed and data give the same result."), 21
    )


def model_input(optional: bool = False) -> Definition:
    return file(
        "MODEL",
        tr("Saved model"),
        tr("A .inhabit file that a training run wrote."),
        _model_filter(),
        optional,
    )


def model_output() -> Definition:
    return file_output(
        "OUTPUT_MODEL",
        tr("Model"),
        tr("The fitted model, to apply to another place or year."),
        _model_filter(),
    )


def report_output() -> Definition:
    return file_output(
        "OUTPUT_REPORT",
        tr("Report"),
        tr("One HTML page with the verdict, the scores and the data used."),
        tr("HTML files") + " (*.html)",
    )


def point_options(of: str) -> list[Definition]:
    """For points that come as a table, or on a Chinese web map's datum."""
    guessed = tr("For a table. Left empty, it is found by the usual names.")
    return [
        field("X_FIELD", tr("Longitude field"), guessed, of, optional=True),
        field("Y_FIELD", tr("Latitude field"), guessed, of, optional=True),
        point_datum(),
    ]


def point_datum() -> Definition:
    return choice(
        "POINT_DATUM",
        tr("Datum of the points"),
        tr("Amap and Tencent give GCJ-02, and Baidu gives BD-09. Both lie some 500 m off WGS 84."),
        [tr("The layer's CRS (WGS 84 for a table)"), tr("GCJ-02 (Amap)"), tr("BD-09 (Baidu)")],
    )


def floors_field(of: str) -> Definition:
    return field(
        "FLOORS_FIELD",
        tr("Floors field"),
        tr("Storeys of each building. Zero, negative and unreadable values count as unknown."),
        of,
        optional=True,
    )


def height_options(of: str) -> list[Definition]:
    return [
        field(
            "HEIGHT_FIELD",
            tr("Height field"),
            tr("Height in metres, used where the floors are unknown."),
            of,
            optional=True,
        ),
        number(
            "FLOOR_HEIGHT", tr("Height of a floor (m)"), tr("Turns heights into floors."), 3, 1, 20
        ),
    ]


def class_field() -> Definition:
    return field(
        "CLASS_FIELD",
        tr("Class field for the charts"),
        tr("Colours the report's contribution charts, by district or town and country, say."),
        optional=True,
    )


def pool_field(of: str = "INPUT") -> Definition:
    return field(
        "POOL_FIELD",
        tr("Pool field"),
        tr("Zones with the same value share one total. Left empty, a field “pool” is used."),
        of,
        optional=True,
    )


def calibration() -> Definition:
    return choice(
        "CALIBRATION",
        tr("Light values"),
        tr("VIIRS holds radiance already. Luojia-1 holds digital numbers, in which 0 is dark."),
        [tr("Use as they are"), tr("Luojia-1 digital numbers")],
    )


def light_band() -> Definition:
    return integer("BAND", tr("Band"), tr("The band of the raster to read."), 1, 1)


def pois(optional: bool = False) -> Definition:
    help = tr("Points, or a table with longitude and latitude.")
    return source("POIS", tr("Points of interest"), help, TABLE, optional)


def poi_category() -> Definition:
    return field(
        "CATEGORY_FIELD",
        tr("POI category field"),
        tr("A category, an Amap type or type code, or an OSM tag. Left empty, all are one group."),
        "POIS",
        optional=True,
    )


def poi_radius() -> Definition:
    return number("RADIUS", tr("POI radius (m)"), tr("How far a point's kernel reaches."), 1000, 1)


def poi_options() -> list[Definition]:
    return [
        choice(
            "GROUPING",
            tr("POI groups"),
            tr("The paper's are residential and business, commercial, public, and transport."),
            [tr("The data's own main categories"), tr("The paper's four groups"), tr("My table")],
        ),
        source(
            "GROUP_TABLE",
            tr("POI grouping table"),
            tr("Fields category and group. Start from the plugin's resources/poi_groups.csv."),
            TABLE,
            optional=True,
        ),
        poi_radius(),
        number(
            "CELL_SIZE",
            tr("Density cell size (m)"),
            tr("Left empty, it is a tenth of the radius."),
            None,
        ),
    ]


def _model_filter() -> str:
    return tr("Inhabit models") + " (*.inhabit)"

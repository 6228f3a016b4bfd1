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
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)

from ...models.messages import tr

Definition = Any  # a QGIS parameter or output definition

HOLDS_FIGURES = "holds_figures"  # a key in a definition's metadata

POLYGONS = QgsProcessing.SourceType.TypeVectorPolygon
LINES = QgsProcessing.SourceType.TypeVectorLine
SHAPES = QgsProcessing.SourceType.TypeVectorAnyGeometry
RASTERS = QgsProcessing.SourceType.TypeRaster
FILES = QgsProcessing.SourceType.TypeFile
TABLE = QgsProcessing.SourceType.TypeVector  # with or without geometry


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


def layers(name: str, label: str, help: str, kind: Any, optional: bool = True) -> Definition:
    return described(QgsProcessingParameterMultipleLayers(name, label, kind, None, optional), help)


def field(
    name: str,
    label: str,
    help: str,
    of: str = "INPUT",
    optional: bool = False,
    several: bool = False,
    usual: str = "",
) -> Definition:
    """A field of any type: numbers often arrive as text. A dialog offers `usual` first."""
    definition = QgsProcessingParameterField(
        name, label, parentLayerParameterName=of, allowMultiple=several, optional=optional
    )
    if usual and not optional:
        definition.setGuiDefaultValueOverride(usual)
    return described(definition, help)


def figures_field(
    name: str, label: str, help: str, of: str = "INPUT", optional: bool = False, usual: str = ""
) -> Definition:
    """A field of counts or years, for which the row number is refused."""
    definition = field(name, label, help, of, optional, usual=usual)
    definition.setMetadata({HOLDS_FIGURES: True})
    return definition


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


def table_sink(
    name: str, label: str, help: str, optional: bool = False, made: bool = True
) -> Definition:
    """An output that never has geometry, so that a shapefile can be refused before the work."""
    definition = sink(name, label, help, TABLE, optional, made)
    definition.setMetadata({"lacks_geometry": True})
    return definition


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


def find_fields() -> Definition:
    """Every algorithm with a field that can be found gets it from the base class."""
    return flag(
        "FIND_FIELDS",
        tr("Find fields by their usual names"),
        tr("Unticked, a name, floors, height or category field that is left empty is not used."),
        default=True,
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


def title() -> Definition:
    """Every algorithm that writes a report gets it from the base class."""
    help = tr("Heads the page. Name the place and the year, for example.")
    return text("TITLE", tr("Title"), help)


def name_field(of: str = "INPUT") -> Definition:
    help = tr("Names the places in maps and tables.")
    return field("NAME_FIELD", tr("Name field"), help, of, optional=True)


def report_output() -> Definition:
    return file_output(
        "OUTPUT_REPORT",
        tr("Report"),
        tr("An HTML file: two pages of findings to hand on, and a technical appendix."),
        tr("HTML files") + " (*.html)",
    )


def class_field() -> Definition:
    return field(
        "CLASS_FIELD",
        tr("Class field for the charts"),
        tr("Colours the report's contribution charts, by district or town and country, say."),
        optional=True,
    )


def _model_filter() -> str:
    return tr("Inhabit models") + " (*.inhabit)"

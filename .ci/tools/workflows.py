"""Write the .model3 workflows. Run it on the oldest QGIS, whose files every later one opens."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

from qgis.core import (
    QgsApplication,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelOutput,
    QgsProcessingModelParameter,
)
from qgis.core import QgsProcessingModelChildParameterSource as Source
from qgis.PyQt.QtCore import QPointF
from reference import ROOT

sys.path.insert(0, str(ROOT / "test" / "benchmarks"))

import harness

from inhabit.models.messages import tr


class Ask(NamedTuple):
    """An input of the workflow, defined like the first parameter that it feeds."""

    name: str
    label: str = ""
    of: str = ""  # for a field, the input that has it, if not the step's own
    needed: bool = False  # by the workflow, though the step can do without


class Take(NamedTuple):
    """An earlier step's output."""

    step: str
    output: str = "OUTPUT"


class Show(NamedTuple):
    """An output of the workflow."""

    label: str


class Builder:
    def __init__(self, title: str, help: str) -> None:
        self.model = QgsProcessingModelAlgorithm(title, "Inhabit")
        self.model.setHelpContent({"ALG_DESC": help})

    def step(self, name: str, algorithm_id: str, **values: Any) -> None:
        algorithm = QgsApplication.processingRegistry().algorithmById(f"inhabit:{algorithm_id}")
        child = QgsProcessingModelChildAlgorithm(algorithm.id())
        outputs = {}
        row = len(self.model.childAlgorithms())
        child.setChildId(name)
        child.setDescription(algorithm.displayName())
        child.setPosition(QPointF(560, 70 + 135 * row))
        if algorithm.parameterDefinition("FIND_FIELDS") is not None:
            values["FIND_FIELDS"] = Ask("FIND_FIELDS")
        # The designer of QGIS 3.22 calls a parameter missing even where it has a default.
        defaults = {
            each.name(): each.defaultValue()
            for each in algorithm.parameterDefinitions()
            if each.defaultValue() is not None and each.name() not in values
        }
        for parameter, value in {**values, **defaults}.items():
            if isinstance(value, Show):
                output = QgsProcessingModelOutput(value.label, value.label)
                outputs[value.label] = output
                output.setChildId(name)
                output.setChildOutputName(parameter)
                output.setPosition(child.position() + QPointF(330, 40 * len(outputs) - 30))
                continue
            if isinstance(value, Ask):
                self._ask(value, algorithm.parameterDefinition(parameter), values)
                source = Source.fromModelParameter(value.name)
            elif isinstance(value, Take):
                source = Source.fromChildOutput(*value)
            else:
                source = Source.fromStaticValue(value)
            child.addParameterSources(parameter, [source])
        child.setModelOutputs(outputs)
        self.model.addChildAlgorithm(child)

    def save(self, name: str) -> None:
        self.model.updateDestinationParameters()
        if not self.model.toFile(str(ROOT / "resources" / "workflows" / f"{name}.model3")):
            sys.exit(f"Could not write {name}.")

    def _ask(self, ask: Ask, like: Any, values: dict[str, Any]) -> None:
        asked = self.model.parameterComponents()
        if ask.name in asked:
            return
        definition = like.clone()
        definition.setName(ask.name)
        definition.setDescription(ask.label or like.description())
        if ask.name != "FIND_FIELDS":  # a workflow asks so little that it need hide nothing
            definition.setFlags(definition.flags() & ~definition.Flag.FlagAdvanced)
        if ask.needed:
            definition.setFlags(definition.flags() & ~definition.Flag.FlagOptional)
        if like.type() == "field":
            parent = values[like.parentLayerParameterName()]
            definition.setParentLayerParameterName(ask.of or self._origin(parent))
        component = QgsProcessingModelParameter(ask.name)
        component.setPosition(QPointF(150, 40 + 52 * len(asked)))
        order = [each.parameterName() for each in self.model.orderedParameters()]
        self.model.addModelParameter(definition, component)
        self.model.setParameterOrder([*order, ask.name])

    def _origin(self, layer: Ask | Take) -> str:
        """The workflow's input whose features and fields a step hands on."""
        if isinstance(layer, Ask):
            return layer.name
        source = self.model.childAlgorithm(layer.step).parameterSources()["INPUT"][0]
        return source.parameterName() or self._origin(Take(source.outputChildId()))


def population_steps() -> None:
    flow = Builder(
        tr("Population, step by step"),
        tr(
            "From a census table to people per street and per building, with each step as a box "
            "that you can change in the Model Designer."
        ),
    )
    storeys = {"FLOORS_FIELD": Ask("FLOORS_FIELD"), "HEIGHT_FIELD": Ask("HEIGHT_FIELD")}
    flow.step(
        "match",
        "matchcensus",
        INPUT=Ask("ZONES"),
        NAME_FIELD=Ask("NAME_FIELD"),
        PARENT_FIELD=Ask("PARENT_FIELD"),
        CENSUS=Ask("CENSUS"),
        CENSUS_NAME_FIELD=Ask("CENSUS_NAME_FIELD"),
        CENSUS_PARENT_FIELD=Ask("CENSUS_PARENT_FIELD"),
        CENSUS_COUNT_FIELD=Ask("CENSUS_COUNT_FIELD"),
        UNMATCHED_ZONES=Ask("UNMATCHED_ZONES"),
        OUTPUT_MATCHES=Show(tr("Table of matches")),
    )
    flow.step(
        "lights",
        "surfacestats",
        INPUT=Take("match"),
        RASTER=Ask("LIGHTS", tr("Night lights")),
        CALIBRATION=Ask("CALIBRATION"),
    )
    flow.step(
        "pois",
        "poidensity",
        INPUT=Take("lights"),
        POIS=Ask("POIS"),
        CATEGORY_FIELD=Ask("CATEGORY_FIELD"),
        POINT_DATUM=Ask("POINT_DATUM"),
    )
    flow.step(
        "stock",
        "buildingstats",
        INPUT=Take("pois"),
        BUILDINGS=Ask("BUILDINGS"),
        **storeys,
    )
    flow.step(
        "train",
        "trainpopulation",
        INPUT=Take("stock"),
        POPULATION_FIELD="pop",
        OUTPUT=Show(tr("Held-out estimates")),
        OUTPUT_REPORT=Show(tr("Report")),
    )
    flow.step(
        "allocate",
        "allocatepopulation",
        INPUT=Ask("BUILDINGS"),
        ZONES=Take("train"),
        POPULATION_FIELD="pop_final",
        **storeys,
        OUTPUT=Show(tr("People in buildings")),
        OUTPUT_UNPLACED=Show(tr("Unplaced people")),
    )
    flow.save("populationsteps")


def flood_exposure() -> None:
    flow = Builder(
        tr("Land use, population and flood exposure"),
        tr(
            "Classifies buildings from a few labels, shares the zones' people among them by use, "
            "and counts those that a flood reaches. Give a flood extent or a depth raster."
        ),
    )
    storeys = {"FLOORS_FIELD": Ask("FLOORS_FIELD"), "HEIGHT_FIELD": Ask("HEIGHT_FIELD")}
    flow.step(
        "use",
        "maplanduse",
        INPUT=Ask("BUILDINGS"),
        LABEL_FIELD=Ask("LABEL_FIELD"),
        **storeys,
        PARCELS=Ask("PARCELS"),
        OUTPUT=Show(tr("Land use")),
        OUTPUT_REPORT=Show(tr("Report")),
    )
    flow.step(
        "allocate",
        "allocatepopulation",
        INPUT=Take("use"),
        ZONES=Ask("ZONES"),
        POPULATION_FIELD=Ask("POPULATION_FIELD"),
        **storeys,
        USE_FIELD="use",
        EXCLUDE_USES=Ask("EXCLUDE_USES"),
        OUTPUT=Show(tr("People in buildings")),
        OUTPUT_UNPLACED=Show(tr("Unplaced people")),
    )
    flow.step(
        "exposure",
        "floodexposure",
        INPUT=Ask("ZONES"),
        BUILDINGS=Take("allocate"),
        POPULATION_FIELD="people",
        **storeys,
        FLOOD_AREA=Ask("FLOOD_AREA"),
        DEPTH=Ask("DEPTH"),
        OUTPUT=Show(tr("Flood exposure")),
    )
    flow.save("exposuresteps")


def flood_loss() -> None:
    flow = Builder(
        tr("Flood loss, from past events to a new one"),
        tr(
            "Builds predictors for past events, learns their damage, and estimates the houses "
            "lost in a new event. Read the report's verdict before quoting a figure."
        ),
    )
    ground = {"INPUT": Ask("UNITS"), "DEM": Ask("DEM"), "RIVERS": Ask("RIVERS")}
    flow.step(
        "past",
        "floodpredictors",
        **ground,
        UNIT_FIELD=Ask("UNIT_FIELD", needed=True),
        RAINFALL=Ask("PAST_RAINFALL", tr("Rain of past floods"), needed=True),
        EVENTS=Ask("EVENTS", needed=True),
        DAMAGE=Ask("DAMAGE", needed=True),
    )
    flow.step(
        "train",
        "trainflood",
        INPUT=Take("past"),
        LOSS_FIELD=Ask("LOSS_FIELD", of="DAMAGE"),
        STOCK_FIELD=Ask("STOCK_FIELD"),
        UNREPORTED=Ask("UNREPORTED"),
        OUTPUT_REPORT=Show(tr("Training report")),
    )
    rain = Ask("RAINFALL", tr("Rain of a new event"), needed=True)
    flow.step("new", "floodpredictors", **ground, RAINFALL=rain)
    flow.step(
        "estimate",
        "estimatefloodloss",
        INPUT=Take("new"),
        MODEL=Take("train", "OUTPUT_MODEL"),
        NAME_FIELD=Ask("UNIT_FIELD"),
        OUTPUT=Show(tr("Flood loss")),
        OUTPUT_REPORT=Show(tr("Report")),
    )
    flow.save("floodsteps")


if __name__ == "__main__":
    harness.start()
    population_steps()
    flood_exposure()
    flood_loss()

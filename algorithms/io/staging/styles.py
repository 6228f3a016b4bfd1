"""Saves a style where QGIS looks for one: inside a GeoPackage, or in a .qml file beside others."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from osgeo import ogr

TABLE = "layer_styles"
_NAME = "Inhabit"
# The formats that reopen as a map, and have no room for a style.
_WITH_QML = (".shp", ".tab", ".geojson", ".json", ".gml", ".fgb", ".parquet", ".tif", ".tiff")
_COLUMNS = {
    "f_table_catalog": ogr.OFTString,
    "f_table_schema": ogr.OFTString,
    "f_table_name": ogr.OFTString,
    "f_geometry_column": ogr.OFTString,
    "styleName": ogr.OFTString,
    "styleQML": ogr.OFTString,
    "styleSLD": ogr.OFTString,
    "useAsDefault": ogr.OFTInteger,
    "description": ogr.OFTString,
    "owner": ogr.OFTString,
    "ui": ogr.OFTString,
    "update_time": ogr.OFTDateTime,
}
_NEEDED_COLUMNS = set(_COLUMNS) - {"styleSLD", "description", "owner", "ui", "update_time"}


def takes_qml(path: Path) -> bool:
    return path.suffix.lower() in _WITH_QML


def is_qml_free(path: Path) -> bool:
    """False where the .qml is the user's own work, or would style a neighbour of the same name."""
    qml = path.with_suffix(".qml")
    if qml.exists():
        return qml.is_file() and qml.read_bytes().endswith(_signature(path))
    others = (suffix for suffix in _WITH_QML if suffix != path.suffix.lower())
    return not any(path.with_suffix(suffix).exists() for suffix in others)


def write_qml(path: Path, qml: str) -> None:
    path.with_suffix(".qml").write_bytes(qml.encode() + _signature(path))


def _signature(path: Path) -> bytes:
    """QGIS drops the comment when a user saves a style of their own."""
    return f"<!-- Written by Inhabit for the {path.suffix.lower()} file. -->\n".encode()


def stored(dataset: Any) -> str:
    """The style in a database that we have just written. Empty if it has none."""
    if TABLE not in _table_names(dataset):
        return ""
    return next((str(row["styleQML"]) for row in dataset.GetLayerByName(TABLE)), "")


def store(dataset: Any, layer: Any, qml: str) -> bool:
    """Make `qml` the layer's default style in place of our earlier one. False on a failure.

    The user's own styles stay, to be chosen under Layer Properties > Style.
    """
    try:
        return _replace_default(dataset, layer, qml)
    except RuntimeError:  # its traceback would hold the file open
        return False


def _replace_default(dataset: Any, layer: Any, qml: str) -> bool:
    if TABLE in _table_names(dataset):
        table = dataset.GetLayerByName(TABLE)
    elif qml:
        table = _new_table(dataset)
    else:
        return True
    if table is None:
        return False
    if any(table.FindFieldIndex(column, True) < 0 for column in _NEEDED_COLUMNS):
        return True  # the user's own data go by that name
    outcomes = []
    name = layer.GetName()
    for row in [row for row in table if str(row["f_table_name"]).lower() == name.lower()]:
        if row["styleName"] == _NAME:
            outcomes.append(table.DeleteFeature(row.GetFID()))
        elif qml:
            row["useAsDefault"] = 0
            outcomes.append(table.SetFeature(row))
    if qml:
        row = ogr.Feature(table.GetLayerDefn())
        row["f_table_catalog"] = ""
        row["f_table_schema"] = ""
        row["f_table_name"] = name
        row["f_geometry_column"] = layer.GetGeometryColumn()
        row["styleName"] = _NAME
        row["styleQML"] = qml
        row["useAsDefault"] = 1
        outcomes.append(table.CreateFeature(row))
    outcomes.append(table.SyncToDisk())
    return all(outcome == ogr.OGRERR_NONE for outcome in outcomes)


def _table_names(dataset: Any) -> list[str]:
    return [dataset.GetLayer(index).GetName() for index in range(dataset.GetLayerCount())]


def _new_table(dataset: Any) -> Any:
    """With the columns that QGIS gives it."""
    table = dataset.CreateLayer(TABLE, None, ogr.wkbNone, ["FID=id"])
    if table is not None:
        for name, kind in _COLUMNS.items():
            field = ogr.FieldDefn(name, kind)
            if kind == ogr.OFTInteger:
                field.SetSubType(ogr.OFSTBoolean)
            table.CreateField(field)
    return table

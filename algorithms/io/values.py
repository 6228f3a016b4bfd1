"""Attribute values and field types between Python and QGIS 3 or 4."""

from __future__ import annotations

from typing import Any

from qgis.core import Qgis, QgsField
from qgis.PyQt import QtCore

_PLAIN = frozenset({str, int, float, bool, type(None)})
_INTEGER_TYPES = (2, 3, 4, 5)  # Qt's numbers for its 32-bit and 64-bit integers
_TYPE_NAMES = {str: "String", int: "LongLong", float: "Double"}


def plain(value: Any) -> Any:
    """NULL as None, and Qt's dates as Python's."""
    if type(value) in _PLAIN:
        return value
    if hasattr(value, "isNull") and value.isNull():
        return None
    if isinstance(value, QtCore.QDate):
        return value.toPyDate()
    if isinstance(value, QtCore.QDateTime):
        return value.toPyDateTime()
    return value


def plain_column(values: list[Any]) -> list[Any]:
    return values if set(map(type, values)) <= _PLAIN else [plain(value) for value in values]


def new_field(name: str, kind: type, alias: str = "") -> QgsField:
    """A field that holds `str`, `int` or `float`."""
    type_name = _TYPE_NAMES[kind]
    if Qgis.QGIS_VERSION_INT >= 33800:
        field_type = getattr(QtCore.QMetaType.Type, type_name.replace("String", "QString"))
    else:
        field_type = getattr(QtCore.QVariant.Type, type_name)
    field = QgsField(name, field_type)
    field.setAlias(alias)  # noqa: QGS202
    return field


def is_integer(field: QgsField) -> bool:
    return getattr(field.type(), "value", field.type()) in _INTEGER_TYPES

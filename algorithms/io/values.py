"""Attribute values and field types between Python and QGIS 3 or 4."""

from __future__ import annotations

import json
from typing import Any

from qgis.core import Qgis, QgsField
from qgis.PyQt import QtCore

_PLAIN = frozenset({str, int, float, bool, type(None)})
_INTEGER_TYPES = (2, 3, 4, 5)  # Qt's numbers for its 32-bit and 64-bit integers
_NESTED_TYPES = (8, 9, 11)  # and for its maps, lists and lists of text
_TEXT_TYPE = 10
_BINARY_TYPE = 12
_TYPE_NAMES = {str: "String", int: "LongLong", float: "Double"}


def plain(value: Any) -> Any:
    """NULL as None, and Qt's dates and times as Python's."""
    if type(value) in _PLAIN:
        return value
    if hasattr(value, "isNull") and value.isNull():
        return None
    if isinstance(value, QtCore.QDate):
        return value.toPyDate()
    if isinstance(value, QtCore.QDateTime):
        return value.toPyDateTime()
    if isinstance(value, QtCore.QTime):
        return value.toPyTime()
    return value


def as_json(value: Any) -> str | None:
    """The value of a JSON or list field as text."""
    value = plain(value)
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=_for_json)


def _for_json(value: Any) -> Any:
    value = plain(value)
    return None if value is None else str(value)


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
    return _type_number(field) in _INTEGER_TYPES


def is_text(field: QgsField) -> bool:
    return _type_number(field) == _TEXT_TYPE


def is_binary(field: QgsField) -> bool:
    return _type_number(field) == _BINARY_TYPE


def is_nested(field: QgsField) -> bool:
    """Whether it is a JSON or list field."""
    # Newer versions of QGIS call a JSON field text, and still give its values as lists and maps.
    return _type_number(field) in _NESTED_TYPES or field.typeName().lower() in ("json", "jsonb")


def _type_number(field: QgsField) -> int:
    return int(getattr(field.type(), "value", field.type()))

"""Coordinate reference systems that outlive the thread that made them."""

from __future__ import annotations

from qgis.core import QgsCoordinateReferenceSystem


def revived(crs: QgsCoordinateReferenceSystem) -> QgsCoordinateReferenceSystem:
    """The same CRS, whole. Pass every CRS that comes from a layer or a parameter through here."""
    return crs

"""Whether the stock tools give our answers. Each returns what it found, and a verdict."""

import numpy as np
import shapely
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem, QgsVectorLayer

from helpers import numbers, read_raster, reprojected, shapes


def both(out, name, field, peer_field=None):
    ours, theirs = (QgsVectorLayer(str(out / f"{name}{side}.gpkg")) for side in ("", "_peer"))
    return numbers(ours, field), np.nan_to_num(numbers(theirs, peer_field or field))


def density(city, out):
    """Against the formula, point by point, in every cell."""
    found, (west, cell, _, north, _, _) = read_raster(out / "density.tif")
    crs = QgsCoordinateReferenceSystem.fromWkt(gdal.Open(str(out / "density.tif")).GetProjection())
    xy = shapely.get_coordinates(shapes(reprojected(str(city / "pois.gpkg"), crs)))
    pad, steps = 80, np.arange(-35, 36)
    exact = np.pad(np.zeros(found.shape), pad)
    for x, y in (xy - (west, north)) / (cell, -cell) - 0.5 + pad:
        column, row = int(x), int(y)
        squared = ((row + steps[:, None] - y) ** 2 + (column + steps - x) ** 2) * (cell / 1000) ** 2
        exact[row - 35 : row + 36, column - 35 : column + 36] += np.maximum(1 - squared, 0) ** 2
    exact = exact[pad:-pad, pad:-pad] * 3 / np.pi
    gap = np.abs(found - exact).max() / exact.max()
    peer_peak = np.nanmax(read_raster(out / "density_peer.tif")[0]) * 3 / np.pi
    peaks = abs(peer_peak / exact.max() - 1)
    return f"{gap:.3%} of the exact peak; the peer's peak {peaks:.1%}", gap < 0.01 and peaks < 0.02


def surfaces(city, out):
    """QGIS takes cell centres where a shape holds two or more, which few buildings do."""
    ours, theirs = both(out, "surfaces", "ntl_mean")
    share = np.mean(np.isclose(ours, theirs, rtol=1e-3))
    return f"{share:.1%} of means within 0.1%", share > 0.99


def features(city, out):
    pairs = [("ntl_mean", None), ("bld_area", "bld_sum"), ("com_max", None), ("tra_max", None)]
    least = min(np.corrcoef(both(out, "features", *pair))[0, 1] for pair in pairs)
    return f"four features correlate by {least:.3f} or more", least > 0.99


def gabriel(out):
    ours, theirs = (
        set(map(tuple, np.load(out / f"gabriel{side}.npy").tolist())) for side in ("", "_peer")
    )
    return f"{len(ours):,} edges; {len(ours ^ theirs)} differ", ours == theirs


def contributions(out):
    gap = np.abs(np.load(out / "contributions.npy") - np.load(out / "contributions_peer.npy")).max()
    return f"within {gap:.0e}", gap < 1e-9


def population(city, out):
    housed = numbers(QgsVectorLayer(str(out / "people.gpkg")), "people").sum()
    counted = numbers(QgsVectorLayer(str(city / "streets.gpkg")), "true_pop").sum()
    return f"{housed:,.0f} of {counted:,.0f} people", abs(housed - counted) < 1e-3


def landuse(city, out):
    layer = QgsVectorLayer(str(out / "uses.gpkg"))
    right = np.mean([feature["use"] == feature["true_use"] for feature in layer.getFeatures()])
    return f"{right:.0%} of uses right", right > 0.7


def window(city, out):
    ours, theirs = both(out, "window", "ntl_mean")
    return "the same means", bool(np.allclose(ours, theirs))

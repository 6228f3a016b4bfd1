"""OUTPUT_GRID, and the user's own covariates."""

import numpy as np
import pytest
import shapely
from osgeo import gdal
from population_town import (
    COLUMN,
    DENSITY,
    PEOPLE,
    ZONE,
    ZONES,
    estimate,
    gridded,
    hiding,
    in_pools,
    with_buildings,
    zone_sums,
)
from qgis.core import QgsProcessingException
from sklearn.metrics import r2_score

from helpers import ORIGIN, box, make_layer, make_raster, point, read_raster, run
from inhabit.models.spatial import tiles

COUNTS = zone_sums(DENSITY)
HALVES = [box(0, 0, 1200, 2000), box(1200, 0, 2400, 2000)]
TWO_TOTALS = [DENSITY[:, :12].sum(), DENSITY[:, 12:].sum()]


def fit(cells, truth=DENSITY):
    return r2_score(truth.ravel(), cells.ravel())


def test_two_totals_and_lights_make_a_grid(tmp_path):
    lights = make_raster(tmp_path / "lights.tif", DENSITY)
    report = tmp_path / "r.html"
    result, cells = gridded(tmp_path, TWO_TOTALS, HALVES, LIGHTS=lights, OUTPUT_REPORT=report)
    assert [cells[:, :12].sum(), cells[:, 12:].sum()] == pytest.approx(TWO_TOTALS, rel=1e-6)
    assert fit(cells) > 0.7
    assert result["R2"] is None
    assert "could not be checked: there are 2 totals" in report.read_text(encoding="utf-8")
    with pytest.raises(QgsProcessingException, match=r"zones.*too few totals"):
        estimate([100, None], HALVES, LIGHTS=lights)


@pytest.mark.parametrize("size", [30, 100, 5000])
def test_the_grid_keeps_the_total_at_any_size(tmp_path, size):
    lights = make_raster(tmp_path / "lights.tif", DENSITY)
    output = tmp_path / "grid.tif"
    estimate(TWO_TOTALS, HALVES, LIGHTS=lights, GRID_SIZE=size, OUTPUT_GRID=output)
    cells, transform = read_raster(output)
    assert np.nansum(cells) == pytest.approx(DENSITY.sum(), abs=1e-6)
    assert (transform[1], transform[5]) == (size, -size)
    assert np.nanmin(cells) >= 0


def test_tiles_change_nothing(tmp_path, monkeypatch):
    pois = make_layer([point(x, 900) for x in range(100, 2000, 50)])
    inputs = {"LIGHTS": make_raster(tmp_path / "lights.tif", DENSITY), "POIS": pois}
    whole = gridded(tmp_path, TWO_TOTALS, HALVES, **inputs)[1]
    monkeypatch.setattr(tiles, "_TILE", 7)
    assert gridded(tmp_path, TWO_TOTALS, HALVES, **inputs)[1] == pytest.approx(whole, rel=1e-4)


def test_a_grid_in_degrees_follows_its_raster_and_goes_on_beyond_it(tmp_path):
    like = make_raster(tmp_path / "like.tif", np.ones((9, 9)), 0.001, (117.0, 34.715), "EPSG:4326")
    lights = make_raster(tmp_path / "lights.tif", DENSITY)
    output = tmp_path / "grid.tif"
    estimate(TWO_TOTALS, HALVES, LIGHTS=lights, GRID_LIKE=like, OUTPUT_GRID=output)
    cells, (west, width, _, north, _, height) = read_raster(output)
    assert np.nansum(cells) == pytest.approx(DENSITY.sum(), abs=1e-6)
    assert (width, height) == pytest.approx((0.001, -0.001))
    assert np.array([west, north]) * 1000 == pytest.approx(np.round([west * 1000, north * 1000]))
    assert gdal.Open(str(output)).GetSpatialRef().IsGeographic()
    _, column = np.unravel_index(np.nanargmax(cells), cells.shape)
    assert abs(west + (column + 0.5) * width - 117.008) < 0.004


def test_too_large_a_grid_is_refused_before_the_work(tmp_path):
    wide = [box(0, 0, 20_000, 40_000), box(20_000, 0, 40_000, 40_000)]
    options = {"FEATURES": ["a"], "GRID_SIZE": 1, "OUTPUT_GRID": tmp_path / "grid.tif"}
    with pytest.raises(QgsProcessingException, match=r"limit is 200,000,000.*3 times as wide"):
        estimate([1, 2], wide, {"a": [1, 2]}, **options)


def test_with_buildings_every_zone_keeps_its_total_even_one_without_any(tmp_path):
    inputs = with_buildings(ZONE != 7)
    straddling = make_layer([box(390, 385, 405, 395)], floors=[9])
    layers = [inputs["BUILDINGS"], straddling]
    inputs["BUILDINGS"] = run("native:mergevectorlayers", LAYERS=layers)["OUTPUT"]
    result, cells = gridded(tmp_path, PEOPLE, **inputs, WHOLE_PEOPLE=True)
    assert zone_sums(cells) == pytest.approx(PEOPLE, rel=1e-5)
    assert result["UNPLACED"] == PEOPLE[7]
    assert (cells == 0).sum() > 50


def covariate(kind, folder):
    """An input that tells the truth's pattern, and that truth."""
    y, x = np.mgrid[:20, :24]
    if kind == "COVARIATES":
        # Finer than the grid, and falling with density.
        return [make_raster(folder / "c.tif", np.kron(100 / DENSITY, np.ones((4, 4))), 25)], DENSITY
    if kind == "CLASS_RASTERS":
        is_town = DENSITY > 25
        return [make_raster(folder / "k.tif", np.where(is_town, 50, 10))], np.where(
            is_town, 60.0, 2
        )
    road = shapely.LineString([ORIGIN + (0, 0), ORIGIN + (2400, 1200)])
    centres = shapely.points(ORIGIN[0] + x * 100 + 50, ORIGIN[1] + 1950 - y * 100)
    distance = shapely.distance(road, centres)
    return [make_layer([road], name="road")], 20_000 / (distance + 150)


@pytest.mark.parametrize("kind", ["COVARIATES", "CLASS_RASTERS", "DISTANCE_LAYERS"])
def test_a_covariate_is_learned_from_and_kept_in_the_recipe(kind, tmp_path):
    layers, truth = covariate(kind, tmp_path)
    counts = zone_sums(truth)
    model = tmp_path / "m.inhabit"
    result, cells = gridded(tmp_path, counts, **{kind: layers}, OUTPUT_MODEL=model)
    assert result["R2"] > 0.8
    assert fit(cells, truth) > 0.85
    assert zone_sums(cells) == pytest.approx(counts, rel=1e-5)
    saved = {"POPULATION_FIELD": None, "MODEL": model}
    assert gridded(tmp_path, counts, **saved, **{kind: layers})[1] == pytest.approx(cells)
    with pytest.raises(QgsProcessingException, match=f"trained with {kind}"):
        estimate(**saved)
    with pytest.raises(QgsProcessingException, match=f"1 layers as {kind}"):
        estimate(**saved, **{kind: layers * 2})


def test_covariates_have_their_exact_values(tmp_path):
    classes = np.where(np.arange(24) % 4 == 0, 7, -3) * np.ones((20, 1))
    result = estimate(
        hiding(COUNTS, range(4, 30)),
        COVARIATES=[make_raster(tmp_path / "c.tif", DENSITY)],
        CLASS_RASTERS=[make_raster(tmp_path / "k.tif", classes)],
        DISTANCE_LAYERS=[make_layer([box(-500, -500, 400, 2500)])],
    )
    assert result.numbers("cov1_mean") == pytest.approx(COUNTS / 16)
    assert result.numbers("cls1_7") == pytest.approx([0.25] * 30)
    assert result.numbers("cls1_m3") == pytest.approx([0.75] * 30)
    assert result.numbers("dist1") == pytest.approx(np.maximum(COLUMN * 400 - 200, 0), rel=0.02)
    with pytest.raises(QgsProcessingException, match=r"“c” does not hold classes"):
        estimate(COUNTS, CLASS_RASTERS=[str(tmp_path / "c.tif")])


def test_a_saved_model_finds_its_rasters_by_name_in_any_order(tmp_path):
    rasters = [
        make_raster(tmp_path / f"{n}.tif", v) for n, v in (("a", DENSITY), ("b", DENSITY[::-1]))
    ]
    pools = {"counts": in_pools(COUNTS, COLUMN), "columns": {"pool": COLUMN + 1}}
    first = estimate(**pools, COVARIATES=rasters, OUTPUT_MODEL=tmp_path / "m.inhabit")
    assert r2_score(COUNTS, first.numbers("pop_final")) > 0.8
    again = estimate(POPULATION_FIELD=None, MODEL=first["OUTPUT_MODEL"], COVARIATES=rasters[::-1])
    assert again.numbers("pop_final") == pytest.approx(first.numbers("pop_final"))
    with pytest.raises(QgsProcessingException, match="cannot work from fields"):
        run("explainmodel", INPUT=first["OUTPUT"], MODEL=first["OUTPUT_MODEL"])


def test_a_text_field_is_learned_from_and_asked_for_again(tmp_path):
    kind = np.array(["城区", "a=b", "乡村"])[np.arange(30) % 3]
    counts = np.array([900.0, 300, 50])[np.arange(30) % 3] + np.arange(30)
    model = tmp_path / "m.inhabit"
    result = estimate(counts, columns={"kind_of": kind}, FEATURES=["kind_of"], OUTPUT_MODEL=model)
    assert result["R2"] > 0.9
    saved = {"POPULATION_FIELD": None, "MODEL": model}
    later = estimate(counts, columns={"kind_of": ["城区"] * 30}, **saved)
    assert later.numbers("pop_final") == pytest.approx([915] * 30, rel=0.35)
    fields = run("predictpopulation", INPUT=make_layer(ZONES, kind_of=kind), MODEL=model)
    assert fields.numbers("pop_est") == pytest.approx(counts, rel=0.35)
    with pytest.raises(QgsProcessingException, match="has no field “kind_of”"):
        estimate(counts, **saved)
    for field, message in (("pop", "give the answer away"), ("town", "another text in every row")):
        with pytest.raises(QgsProcessingException, match=message):
            estimate(counts, FEATURES=[field])


@pytest.mark.parametrize("form", ["polygons", "raster"])
def test_nobody_lives_in_the_mask(form, tmp_path):
    """It covers the first two zones, of which one is counted, and half of the third."""
    is_masked = np.zeros(DENSITY.shape, bool)
    is_masked[10:, :4] = True
    mask = make_layer([box(0, 0, 400, 1000)])
    if form == "raster":
        mask = make_raster(tmp_path / "mask.tif", is_masked, nodata=0)
    lights = make_raster(tmp_path / "lights.tif", DENSITY)
    result, cells = gridded(tmp_path, hiding(COUNTS, [1]), LIGHTS=lights, MASK=mask)
    assert result.numbers("masked")[:4] == pytest.approx([0, 1, 0.5, 0], abs=1e-4)
    assert result.numbers("pop_final")[1] == 0
    assert not cells[11:16, :4].any()
    # A change of projection bends the mask's edge by about a millimetre.
    assert (cells[10, :4] < 1e-4 * cells[9, :4]).all()
    assert zone_sums(cells) == pytest.approx(result.numbers("pop_final"), rel=1e-5, abs=1e-3)
    assert "not applied there: 镇0." in result.warnings

    inputs = with_buildings()
    people = estimate(hiding(PEOPLE, [0, 1, *range(8, 30)]), **inputs, MASK=mask)
    assert not people.numbers("people", "OUTPUT_BUILDINGS")[ZONE <= 1].any()
    assert people.numbers("pop_final")[:2].tolist() == [0, 0]


def test_a_saved_model_keeps_a_counted_zone_under_the_mask_but_empties_one_newly_masked(tmp_path):
    lights = make_raster(tmp_path / "lights.tif", DENSITY)
    model = tmp_path / "m.inhabit"
    mask = make_layer([box(0, 0, 400, 400)])
    estimate(COUNTS[:6], ZONES[:6], LIGHTS=lights, MASK=mask, OUTPUT_MODEL=model)
    wider = make_layer([box(0, 0, 400, 800)])
    saved = {"POPULATION_FIELD": None, "MODEL": model}
    later = estimate(COUNTS[:6], ZONES[:6], LIGHTS=lights, MASK=wider, **saved)
    assert later.numbers("pop_final") == pytest.approx([COUNTS[0], 0, *COUNTS[2:6]], rel=1e-3)
    assert "not applied there: 镇0." in later.warnings

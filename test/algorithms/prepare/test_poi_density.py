import math

import pytest
import shapely
from qgis.core import QgsProcessingException

from helpers import box, make_layer, point, read_raster, reprojected, run

# Wide enough to hold every kernel whole, so that mean × area counts the points.
ZONE, ZONE_KM2 = box(-1500, -1500, 1500, 1500), 9 / 0.9996**2


def density(categories, **options):
    pois = make_layer([point(0, 0)] * len(categories), kind_=categories)
    return run("poidensity", INPUT=make_layer([ZONE]), POIS=pois, CATEGORY_FIELD="kind_", **options)


def counted(result, *prefixes):
    return [round(result.column(f"{prefix}_mean")[0] * ZONE_KM2, 2) for prefix in prefixes]


@pytest.mark.parametrize("crs", ["EPSG:32650", "EPSG:4326", "EPSG:3857"])
def test_the_radius_is_metres_and_empty_land_is_zero(crs):
    zones = reprojected(make_layer([ZONE, box(5000, 0, 5100, 100)]), crs)
    result = run("poidensity", INPUT=zones, POIS=reprojected(make_layer([point(0, 0)]), crs))
    assert result.numbers("poi_mean") == pytest.approx([1 / ZONE_KM2, 0], rel=1e-3)
    assert result.numbers("poi_max") == pytest.approx([0.9549, 0], rel=0.01)
    assert result.column("poi_min") == [0, 0]


def test_points_just_outside_count_and_strays_do_not_stretch_the_grid(tmp_path):
    near = reprojected(make_layer([point(1600, 0)]), "EPSG:4326")
    strays = [shapely.Point(0, 0), shapely.Point(87, 43), shapely.Point(999, 999), None]
    pois = make_layer([next(near.getFeatures()).geometry().asWkt(), *strays], "EPSG:4326")
    result = run(
        "poidensity", INPUT=make_layer([ZONE]), POIS=pois, OUTPUT_RASTER=tmp_path / "d.tif"
    )
    assert result.column("poi_max")[0] > 0.9
    assert max(read_raster(result["OUTPUT_RASTER"])[0].shape) <= 32
    assert "left out: 4" in result.notes


def test_own_main_categories_with_the_rare_ones_pooled():
    values = ["餐饮;中餐;川菜"] * 100 + ["餐饮|购物"] * 50 + ["购物;商场"] * 60 + ["桥", "塔", None]
    result = density(values)
    assert counted(result, "poi1", "poi2", "poi0") == pytest.approx([150, 60, 3], rel=1e-3)
    assert result["CATEGORIES_USED"] == "餐饮;购物"
    assert "购物" in result["OUTPUT"].fields().field("poi2_mean").alias()
    assert counted(density(values, CATEGORIES="购物;餐饮"), "poi1") == pytest.approx([60], rel=1e-3)


def test_the_papers_groups_take_codes_types_and_tags():
    result = density(
        [
            *("120302", "商务住宅;住宅区;住宅小区"),
            *("50100", "080302", "体育休闲服务;娱乐场所;KTV", "shop=tea", "190000|060100"),
            *("080101", "amenity=school", "School"),
            *("bus_stop", "地名地址信息;交通地名;桥", None),
        ],
        GROUPING=1,
    )
    assert counted(result, "res", "com", "pub", "tra") == [2, 5, 3, 1]
    assert "left out: 2" in result.warnings
    assert "地名地址信息" in result.warnings


def test_a_users_table_saved_by_excel(tmp_path):
    table = tmp_path / "groups.csv"
    table.write_text("category,group\n5,餐饮服务\n0502,\n1412,学校教育\n", encoding="gbk")
    result = density(["050100", "050200", "141203", "141204"], GROUPING=2, GROUP_TABLE=table)
    assert counted(result, "poi1", "poi2") == [2, 1]


def test_a_real_amap_export_groups_the_same_by_type_and_by_code(data):
    folder = data / "population/poi_exports"
    zones = make_layer([shapely.box(117.8, 24.3, 118.5, 25)], "EPSG:4326")
    pois = folder / "amap_xiamen_residential_gcj02.json"
    options = {"INPUT": zones, "POIS": pois, "GROUPING": 1, "POINT_DATUM": 1}
    by_type, by_code = (
        run("poidensity", CATEGORY_FIELD=f, **options) for f in ("type", "typecode")
    )
    assert by_type.column("res_mean") == by_code.column("res_mean")
    assert by_type.column("res_mean")[0] > 50 * by_type.column("com_mean")[0]


def test_bad_input_is_named():
    zones = make_layer([ZONE])
    with pytest.raises(QgsProcessingException, match=r"shops.*near the zones"):
        run("poidensity", INPUT=zones, POIS=make_layer([point(90_000, 0)], name="shops"))
    with pytest.raises(QgsProcessingException, match="knows none"):
        density(["なし"], GROUPING=1)
    with pytest.raises(QgsProcessingException, match="no POIs of these categories: b"):
        density(["a"], CATEGORIES="b")
    with pytest.raises(QgsProcessingException, match=r"Cells of 15 m would fit"):
        wide = make_layer([box(0, 0, 1e5, 1e5)])
        run("poidensity", INPUT=wide, POIS=make_layer([point(0, 0)]), CELL_SIZE=5)


def test_spellings_of_one_category_are_one():
    values = (
        ["Café"] * 3 + ["CAFÉ", "cafe\u0301", "Ｃａｆé ;x"] + ["bus  stop"] * 2 + ["Bus stop"] * 3
    )
    result = density(values)
    assert result["CATEGORIES_USED"] == "Café;Bus stop"
    assert result.column("poi_groups") == ["Café;Bus stop"]
    assert counted(result, "poi1", "poi2", "poi0") == [6, 5, 0]
    assert counted(density(values, CATEGORIES="BUS STOP；café"), "poi1", "poi2") == [5, 6]
    table = make_layer(category=["CAFE\u0301", "ｂｕｓ stop"], group=["Daily", "daily"])
    assert counted(density(values, GROUP_TABLE=table), "poi1") == pytest.approx([11], rel=1e-3)


def test_the_radius_and_the_cell_size_shape_the_surface(tmp_path):
    options = {"INPUT": make_layer([ZONE]), "POIS": make_layer([point(0, 0)])}
    result = run(
        "poidensity", RADIUS=500, CELL_SIZE=20, OUTPUT_RASTER=tmp_path / "d.tif", **options
    )
    peak = 3 / (math.pi * 0.5**2)
    assert result.column("poi_max") == [pytest.approx(peak, rel=0.01)]
    cells, transform = read_raster(result["OUTPUT_RASTER"])
    assert transform[1] == 20
    assert cells.max() == pytest.approx(peak, rel=0.01)


def test_the_chosen_fields_and_datum_place_the_points():
    zones = make_layer([shapely.box(116.4035, 39.9145, 116.4045, 39.9155)], "EPSG:4326")
    pois = make_layer(lon=[116.404], lat=[39.915], a=[116.410245], b=[39.916404])

    def greatest(**options):
        return run("poidensity", INPUT=zones, POIS=pois, RADIUS=700, **options).column("poi_max")[0]

    assert greatest(X_FIELD="a", Y_FIELD="b") < greatest() / 2
    assert greatest(X_FIELD="a", Y_FIELD="b", POINT_DATUM=1) == pytest.approx(greatest(), rel=1e-3)

import pytest
from qgis.core import QgsProcessingException

from helpers import box, make_layer, make_raster, point, run


@pytest.mark.parametrize(
    ("algorithm", "field"),
    [("buildingstats", "bld_n"), ("poidensity", "poi_mean"), ("surfacestats", "ntl_mean")],
)
def test_an_earlier_runs_field_is_replaced_only_on_request(tmp_path, algorithm, field):
    inputs = {
        "INPUT": make_layer([box(0, 0, 100, 100)], **{field: [-1]}),
        "BUILDINGS": make_layer([box(0, 0, 9, 9)]),
        "POIS": make_layer([point(50, 50)]),
        "RASTER": make_raster(tmp_path / "r.tif", [[1]]),
    }
    with pytest.raises(QgsProcessingException, match="OVERWRITE_FIELDS"):
        run(algorithm, **inputs)
    assert run(algorithm, OVERWRITE_FIELDS=True, **inputs).column(field) == [
        pytest.approx(1, rel=0.06)
    ]

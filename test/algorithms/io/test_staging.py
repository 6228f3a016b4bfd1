"""Whatever stops a run, the files that were there before it stay as they were."""

import contextlib
import errno
import itertools
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from unittest import mock

import numpy as np
import pytest
from osgeo import gdal, ogr
from qgis.core import (
    QgsApplication,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsProperty,
    QgsRemappingSinkDefinition,
    QgsVectorLayer,
    QgsVectorLayerJoinInfo,
)
from windows import moving_as_on_windows

from helpers import ROOT, Feedback, box, column, make_layer, make_raster, run
from inhabit.algorithms.io.staging.checks import check_rows
from inhabit.algorithms.io.staging.declaring import server_table
from inhabit.models.messages import InhabitError

ZONES = [box(0, 0, 100, 100), box(100, 0, 200, 100)]


@pytest.fixture
def lights(tmp_path_factory):
    return make_raster(tmp_path_factory.mktemp("lights") / "lights.tif", [[1, 2]])


@pytest.fixture
def write(lights):
    """Writes two zones, or one for each of many names, to an output."""

    def write(output, names=("earlier", "earlier"), feedback=None, **more):
        zones = make_layer((ZONES * len(names))[: len(names)], label=list(names))
        inputs = {"INPUT": zones, "RASTER": lights, **more}
        return run("surfacestats", feedback, **inputs, OUTPUT=output)

    return write


def noise(count=600):
    """Names that do not compress."""
    random = np.random.default_rng(1)
    return [random.bytes(100).hex() for _ in range(count)]


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def labels(path, table=None):
    """As another program reads them."""
    dataset = ogr.Open(str(path))
    return [row["label"] for row in dataset.GetLayer(table or 0)]


def table_of(path, table):
    return f"ogr:dbname='{path}' table=\"{table}\" (geom)"


@contextlib.contextmanager
def disk_full_at(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        # Python would cut its compiled modules short too, and read them in later runs.
        with mock.patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextlib.contextmanager
def refused_at_once(message):
    """Gives the feedback for a run that must stop before it has read anything."""
    feedback = Feedback()
    with pytest.raises(QgsProcessingException, match=message):
        yield feedback
    assert feedback.progress() == 0


class CancelAtTheEnd(Feedback):
    def __init__(self):
        super().__init__()
        self.progressChanged.connect(lambda done: done >= 90 and self.cancel())


@pytest.mark.parametrize("share", [0.5, 0.9999])
@pytest.mark.parametrize(
    "suffix", ["gpkg", "fgb", "xlsx", "ods", "csv", "shp", "geojson", "gml", "kml", "sqlite", "tab"]
)
def test_a_full_disk_leaves_the_earlier_layer(write, tmp_path, suffix, share):
    write(tmp_path / "whole" / f"out.{suffix}", noise())
    size = max(map(len, contents(tmp_path / "whole").values()))
    write(tmp_path / f"out.{suffix}")
    before = contents(tmp_path)
    with pytest.raises(QgsProcessingException), disk_full_at(int(size * share) - 5):
        write(tmp_path / f"out.{suffix}", noise())
    assert contents(tmp_path) == before


@pytest.mark.parametrize("suffix", ["gpkg", "fgb", "xlsx", "ods", "csv", "shp", "geojson"])
def test_a_file_cut_short_is_noticed_though_the_disk_has_room_again(write, tmp_path, suffix):
    write(tmp_path / f"out.{suffix}", noise())
    check_rows(tmp_path / f"out.{suffix}", 600)
    largest = max(tmp_path.iterdir(), key=lambda file: file.stat().st_size)
    os.truncate(largest, largest.stat().st_size * 2 // 3)
    with pytest.raises(InhabitError, match="in full"):
        check_rows(tmp_path / f"out.{suffix}", 600)


@pytest.mark.parametrize("share", [0.1, 0.99])
def test_a_full_disk_leaves_the_earlier_raster(tmp_path, share):
    random = np.random.default_rng(1)
    homes = [box(x, y, x + 9, y + 9) for x, y in random.uniform(0, 3000, (900, 2))]
    inputs = {"INPUT": make_layer(homes, people=random.random(900)), "POPULATION_FIELD": "people"}
    run("populationgrid", **inputs, CELL_SIZE=10, OUTPUT=tmp_path / "grid.tif")
    before = contents(tmp_path)
    with pytest.raises(QgsProcessingException), disk_full_at(int(len(before["grid.tif"]) * share)):
        run("populationgrid", **inputs, CELL_SIZE=10, OUTPUT=tmp_path / "grid.tif")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("output", ["OUTPUT_MODEL", "OUTPUT_REPORT"])
def test_a_full_disk_leaves_the_earlier_model_or_report(tmp_path, output):
    values = [float(x + 1) for x in range(24)]
    zones = make_layer([box(x * 100, 0, x * 100 + 90, 100) for x in range(24)], n=values, a=values)
    path = tmp_path / {"OUTPUT_MODEL": "m.inhabit", "OUTPUT_REPORT": "r.html"}[output]
    path.write_text("earlier")
    with pytest.raises(QgsProcessingException), disk_full_at(500):
        run("trainpopulation", INPUT=zones, POPULATION_FIELD="n", FEATURES=["a"], **{output: path})
    assert contents(tmp_path) == {path.name: b"earlier"}


def test_a_full_disk_leaves_the_earlier_sample(city, tmp_path):
    shutil.copytree(city, tmp_path / "city")
    before = contents(tmp_path / "city")
    with pytest.raises(QgsProcessingException), disk_full_at(len(before["buildings.gpkg"]) // 2):
        run("samplecity", OUTPUT=tmp_path / "city", LOAD_LAYERS=False, SEED=2)
    assert contents(tmp_path / "city") == before


@pytest.mark.parametrize("suffix", ["gpkg", "sqlite"])
def test_a_named_layer_is_written_beside_the_others(write, tmp_path, suffix):
    path = tmp_path / f"all.v2.{suffix}"
    write(f"{path}|layername=First One", ["a", "b"])
    write(f"{path}|layername=人口", ["c", "d"])
    result = write(f"{path}|layername=人口", ["甲", "乙"])
    assert result.column("label") == labels(path, "人口") == ["甲", "乙"]
    assert labels(path, "First One") == ["a", "b"]
    assert len(list(result["OUTPUT"].getFeatures(result["OUTPUT"].extent()))) == 2


def test_a_named_layer_keeps_its_ids_and_gets_an_index(write, tmp_path):
    path = tmp_path / "all.gpkg"
    write(path)
    result = write(table_of(path, "b"), INPUT=make_layer(ZONES, fid=[410105, 410107]))
    assert result.column("fid") == [410105, 410107]
    assert result["OUTPUT"].crs().authid() == "EPSG:32650"
    with contextlib.closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT id FROM rtree_b_geom").fetchall() == [(410105,), (410107,)]


def test_the_dialog_accepts_a_named_layer(provider):
    output = provider.algorithm("surfacestats").parameterDefinition("OUTPUT")
    context = QgsProcessingContext()
    assert provider.isSupportedOutputValue("a.gpkg|layername=b", output, context)[0]


def test_a_cancelled_run_leaves_the_earlier_table(write, tmp_path):
    path = tmp_path / "all.gpkg"
    write(table_of(path, "result"))
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        write(table_of(path, "result"), ["new", "new"], CancelAtTheEnd())
    assert labels(path, "result") == ["earlier", "earlier"]


def dump(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE rootpage AND type = 'table'")
        tables = {name: database.execute(f'SELECT * FROM "{name}"') for (name,) in names}
        schema = database.execute("SELECT sql FROM sqlite_master").fetchall()
        return schema, {name: rows.fetchall() for name, rows in tables.items()}


# SQLite keeps 2 MB to itself until the commit, so the disk fills among the rows or at the end.
@pytest.mark.parametrize("room", [20_000, 3_500_000])
@pytest.mark.parametrize("appends", [False, True])
def test_a_geopackage_that_cannot_grow_is_rolled_back(write, tmp_path, room, appends):
    path, names = tmp_path / "all.gpkg", ["x" * 3000] * 1000
    write(table_of(path, "other"), names * 2)
    output = table_of(path, "result")
    earlier = write(output)["OUTPUT"]
    if appends:
        output = appending_to(earlier, output)
    before = dump(path)
    # There is room to stage the rows, but not to add them.
    limit = disk_full_at(path.stat().st_size + room)
    with pytest.raises(QgsProcessingException, match="left as it was"), limit:
        write(output, names)
    assert dump(path) == before


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("editing", [True, False])
def test_a_geopackage_that_is_open_in_qgis_shows_the_new_result(write, tmp_path, whole, editing):
    path = tmp_path / "all.gpkg"
    output = path if whole else table_of(path, "all")
    write(output)
    shown = QgsVectorLayer(f"{path}|layername=all")
    if editing:
        database = sqlite3.connect(path, isolation_level=None)
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("UPDATE gpkg_contents SET description = 'only in the journal'")
        assert (tmp_path / "all.gpkg-wal").stat().st_size
    assert column(shown, "label") == ["earlier", "earlier"]
    result = write(output, INPUT=make_layer([*ZONES, ZONES[0]], n=[1, 2, 3], label=list("abc")))
    assert result["OUTPUT"].featureCount() == 3
    assert result.column("n") == [1, 2, 3]
    assert result.column("label") == ["a", "b", "c"]
    del shown
    if editing:
        database.close()
    assert labels(path) == ["a", "b", "c"]


@pytest.mark.parametrize("suffix", ["shp", "csv", "fgb", "geojson", "xlsx"])
def test_a_result_that_is_open_in_qgis_does_not_hide_the_new_one(write, tmp_path, suffix):
    shown = write(tmp_path / f"out.{suffix}")["OUTPUT"]
    assert column(shown, "label") == ["earlier", "earlier"]
    assert write(tmp_path / f"out.{suffix}", ["a", "b", "c"]).column("label") == ["a", "b", "c"]


@pytest.mark.parametrize("suffix", ["gpkg", "gpkg|layername=b", "shp", "csv", "geojson"])
def test_a_result_without_rows_replaces_one_that_had_some(write, tmp_path, suffix):
    write(tmp_path / f"out.{suffix}")
    result = run(
        "allocatepopulation",
        INPUT=make_layer([box(10, 10, 30, 30), box(110, 10, 130, 30)]),
        ZONES=make_layer(ZONES, n=[1, 2]),
        POPULATION_FIELD="n",
        METHOD=1,
        OUTPUT_UNPLACED=tmp_path / f"out.{suffix}",
    )
    assert result.column("n", "OUTPUT_UNPLACED") == []


def test_a_flatgeobuf_keeps_the_rows_in_order(write, tmp_path):
    assert write(tmp_path / "out.fgb", noise(40)).column("label") == noise(40)


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "fgb", "geojson", "csv", "kml"])
def test_a_row_without_a_shape_is_never_dropped_in_silence(write, tmp_path, suffix):
    zones = make_layer([ZONES[0], None], label=["a", "b"])
    try:
        assert write(tmp_path / f"out.{suffix}", INPUT=zones).column("label") == ["a", "b"]
    except QgsProcessingException:
        assert suffix in ("fgb", "kml")  # with some versions of GDAL, they cannot hold it


def appending_to(layer, destination):
    remapping = QgsRemappingSinkDefinition()
    remapping.setDestinationFields(layer.fields())
    remapping.addMappedField("label", QgsProperty.fromField("label"))
    output = QgsProcessingOutputLayerDefinition(str(destination))
    output.setRemappingDefinition(remapping)
    return output


@pytest.mark.parametrize("file", ["out.gpkg", "out.gpkg|layername=b", "out.shp", "out.csv"])
def test_rows_are_appended_all_or_not_at_all(write, tmp_path, file):
    output = appending_to(write(tmp_path / file)["OUTPUT"], tmp_path / file)
    path = tmp_path / file.partition("|")[0]
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        write(output, ["lost", "lost"], CancelAtTheEnd())
    assert labels(path) == ["earlier", "earlier"]
    write(output, ["甲", "乙"])
    assert labels(path) == ["earlier", "earlier", "甲", "乙"]


KILLED_RUN = """
import os, signal, sys
sys.path.insert(0, sys.argv[1])
import harness
harness.start()
from helpers import Feedback, box, make_layer, run
from osgeo import ogr

def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)

def die_after(owner, name, calls):
    real, made = getattr(owner, name), []
    def counted(*arguments, **more):
        made.append(real(*arguments, **more))
        return die() if len(made) == calls else made[-1]
    setattr(owner, name, counted)

lights, output, moment = sys.argv[2:]
feedback = Feedback()
if moment == "writing":
    feedback.progressChanged.connect(lambda done: done >= 90 and die())
elif moment == "copying":
    die_after(ogr.Layer, "SyncToDisk", 1)
else:
    die_after(os, "replace", int(moment))
zones = make_layer([box(0, 0, 100, 100)] * 2, label=["new", "new"])
run("surfacestats", feedback, INPUT=zones, RASTER=lights, OUTPUT=output)
"""


def run_and_kill(lights, output, moment):
    command = [sys.executable, "-c", KILLED_RUN, ROOT / "test/benchmarks", lights, output, moment]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == -9, done.stderr


@pytest.mark.parametrize("moment", ["writing", "copying"])
def test_a_killed_run_leaves_the_earlier_table(write, lights, tmp_path, moment):
    path = tmp_path / "all.gpkg"
    write(table_of(path, "result"))
    run_and_kill(lights, table_of(path, "result"), moment)
    write(table_of(path, "next"))
    assert labels(path, "result") == ["earlier", "earlier"]
    assert not list(tmp_path.glob(".inhabit*"))


# A shapefile has five parts: five step aside, and then five move in.
@pytest.mark.parametrize(("moves", "kept"), [("3", "earlier"), ("7", "new")])
def test_the_next_run_finishes_a_swap_that_was_killed(write, lights, tmp_path, moves, kept):
    write(tmp_path / "out.shp")
    parts = set(contents(tmp_path))
    run_and_kill(lights, tmp_path / "out.shp", moves)
    write(tmp_path / "next.csv")
    assert labels(tmp_path / "out.shp") == [kept, kept]
    assert set(contents(tmp_path)) == parts | {"next.csv"}


def test_a_run_leaves_the_stage_of_one_that_is_still_going(write, tmp_path):
    def run_another(done):
        if done >= 90 and not (tmp_path / "second.csv").exists():
            write(tmp_path / "second.csv")

    feedback = Feedback()
    feedback.progressChanged.connect(run_another)
    write(tmp_path / "first.csv", feedback=feedback)
    assert set(contents(tmp_path)) == {"first.csv", "second.csv"}


def test_a_commit_that_fails_at_any_move_changes_nothing(write, tmp_path, monkeypatch):
    (tmp_path / "census.csv").write_text("name,n\nnew,5\nother,6\n")
    write(tmp_path / "out.shp")
    write(table_of(tmp_path / "all.gpkg", "matches"))
    (tmp_path / "out.qix").write_text("an index of the earlier shapes")
    before, replace = contents(tmp_path), os.replace
    for failing in itertools.count():
        moves = itertools.count()

        def locked(source, target, moves=moves, failing=failing):
            if next(moves) == failing:
                raise PermissionError(errno.EACCES, "used by another process")
            replace(source, target)

        monkeypatch.setattr(os, "replace", locked)
        with contextlib.suppress(QgsProcessingException):
            run(
                "matchcensus",
                INPUT=make_layer(ZONES, label=["new", "other"]),
                NAME_FIELD="label",
                CENSUS=tmp_path / "census.csv",
                CENSUS_NAME_FIELD="name",
                CENSUS_COUNT_FIELD="n",
                OUTPUT=tmp_path / "out.shp",
                OUTPUT_MATCHES=table_of(tmp_path / "all.gpkg", "matches"),
            )
            break
        assert contents(tmp_path) == before
    assert failing == 13
    assert labels(tmp_path / "out.shp") == ["new", "other"]
    assert not (tmp_path / "out.qix").exists()


def test_a_file_that_windows_holds_open_is_refused(write, tmp_path, monkeypatch):
    write(tmp_path / "out.shp")
    rename = os.rename

    def as_on_windows(source, target):
        if str(source).endswith("out.dbf"):
            raise PermissionError(errno.EACCES, "used by another process")
        rename(source, target)

    monkeypatch.setattr(os, "rename", as_on_windows)
    with refused_at_once("“out.dbf” is read-only or open") as feedback:
        write(tmp_path / "out.shp", feedback=feedback)


@pytest.mark.parametrize("suffix", ["gpkg", "gpkg|layername=b", "shp", "xlsx", "fgb", "gml", "csv"])
def test_a_run_moves_no_file_that_it_holds_open(write, tmp_path, suffix):
    write(tmp_path / "first" / f"out.{suffix}")
    shutil.copytree(tmp_path / "first", tmp_path / "copy")
    with moving_as_on_windows():
        for folder in ("copy", "empty"):
            result = write(tmp_path / folder / f"out.{suffix}", ["a", "b"])
            assert result.column("label") == ["a", "b"]


def test_a_geopackage_may_hold_the_inputs_and_the_result(write, lights, tmp_path):
    path = tmp_path / "all.gpkg"
    gdal.Translate(str(path), lights, format="GPKG", outputType=gdal.GDT_Float32)
    write(f"{path}|layername=zones", noise(2000))
    inputs = {"INPUT": f"{path}|layername=zones", "RASTER": path, "OVERWRITE_FIELDS": True}
    for _ in range(2):
        assert write(f"{path}|layername=result", **inputs).column("ntl_max") == [1, 2] * 1000
    assert labels(path, "zones") == noise(2000)


def test_a_geopackage_that_another_program_writes_to_is_refused(write, tmp_path):
    write(tmp_path / "all.gpkg")
    with contextlib.closing(sqlite3.connect(tmp_path / "all.gpkg", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with refused_at_once("locked by another") as feedback:
            write(table_of(tmp_path / "all.gpkg", "b"), feedback=feedback)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("folder", "is a folder"),
        ("folder.gpkg", "is a folder"),
        ("kept.csv", "read-only"),
        ("kept.csv/out.gpkg", "Nothing can be written in the folder"),
        ("text.gpkg|layername=b", "no GeoPackage"),
        ("out.xlsx|layername=b", "A named layer"),
        ("out.tif", "cannot be written as .tif"),
        ("out.xls", "cannot be written as .xls"),
        ("town.shp", "belongs to “town.asc”"),
        ("census.shp", "belongs to “census.dbf”"),
        ("x" * 300 + ".gpkg", "too long"),
    ],
    ids=lambda value: value[:24],
)
def test_a_destination_that_will_not_do_is_refused(write, tmp_path, file, message):
    for name in ("folder", "folder.gpkg"):
        (tmp_path / name).mkdir()
    for name in ("kept.csv", "text.gpkg", "town.asc", "town.prj", "census.dbf"):
        (tmp_path / name).write_text("earlier")
    (tmp_path / "kept.csv").chmod(0o444)
    before = contents(tmp_path)
    with refused_at_once(message) as feedback:
        write(tmp_path / file, feedback=feedback)
    assert contents(tmp_path) == before


def test_rasters_and_reports_of_the_wrong_kind_are_refused(tmp_path):
    inputs = {"INPUT": make_layer(ZONES, n=[1, 2]), "POPULATION_FIELD": "n"}
    with refused_at_once("written as GeoTIFF") as feedback:
        run("populationgrid", feedback, **inputs, OUTPUT=tmp_path / "grid.png")
    with refused_at_once("End its name in .html") as feedback:
        run("trainpopulation", feedback, **inputs, OUTPUT_REPORT=tmp_path / "census.xlsx")


def test_a_geopackage_of_several_layers_is_not_replaced_whole(write, tmp_path):
    path = tmp_path / "all.gpkg"
    write(path)
    write(table_of(path, "layer_styles"))
    write(path)
    write(table_of(path, "second"))
    with refused_at_once("several layers") as feedback:
        write(path, feedback=feedback)


def test_the_side_files_of_an_input_are_protected(write, lights, tmp_path):
    gdal.Translate(str(tmp_path / "town.asc"), lights, format="AAIGrid")
    before = contents(tmp_path)
    with refused_at_once("would replace an input") as feedback:
        write(tmp_path / "town.shp", feedback=feedback, RASTER=tmp_path / "town.asc")
    assert contents(tmp_path) == before
    write(tmp_path / "town.gpkg", RASTER=tmp_path / "town.asc")


def test_the_files_behind_a_virtual_raster_are_protected(lights, tmp_path):
    tile = shutil.copy(lights, tmp_path / "tile.img")
    gdal.BuildVRT(str(tmp_path / "inner.vrt"), [str(tile)])
    gdal.BuildVRT(str(tmp_path / "outer.vrt"), [str(tmp_path / "inner.vrt")])
    flow = {"INPUT": make_layer(ZONES, n=[1, 2]), "POPULATION_FIELD": "n"}
    with refused_at_once("would replace an input") as feedback:
        run(
            "estimatepopulation",
            feedback,
            **flow,
            LIGHTS=tmp_path / "outer.vrt",
            OUTPUT_REPORT=tile,
        )


@pytest.mark.parametrize("behind", ["vrt", "join", "link"])
def test_a_file_behind_an_input_is_protected(write, tmp_path, behind):
    path = tmp_path / "zones.gpkg"
    zones = write(path)["OUTPUT"]
    if behind == "vrt":
        layer = f"<OGRVRTLayer name='zones'><SrcDataSource>{path}</SrcDataSource></OGRVRTLayer>"
        source = tmp_path / "zones.vrt"
        source.write_text(f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>")
    elif behind == "join":
        source, join = make_layer(ZONES, key=[1, 2]), QgsVectorLayerJoinInfo()
        QgsProject.instance().addMapLayer(zones)
        join.setJoinLayer(zones)
        join.setJoinFieldName("fid")
        join.setTargetFieldName("key")
        source.addJoin(join)
    else:
        source = tmp_path / "link.gpkg"
        source.symlink_to(path)
    with refused_at_once("would replace an input") as feedback:
        write(path, feedback=feedback, INPUT=source, OVERWRITE_FIELDS=True)
    QgsProject.instance().removeAllMapLayers()


@pytest.mark.parametrize("source", ["/vsizip/{}/data/zones.gpkg", "/vsizip/{{{}}}/data/zones.gpkg"])
def test_the_archive_that_holds_an_input_is_protected(write, tmp_path, source):
    write(tmp_path / "zones.gpkg")
    path = tmp_path / "city.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(tmp_path / "zones.gpkg", "data/zones.gpkg")
    inputs = {"INPUT": QgsVectorLayer(source.format(path)), "POPULATION_FIELD": "ntl_max"}
    with refused_at_once("would replace an input") as feedback:
        run("trainpopulation", feedback, **inputs, OUTPUT_MODEL=path)


def test_a_table_on_a_server_is_the_same_whoever_logs_in():
    zones = server_table("dbname='gis' user='a' key='id' table=\"public\".\"zones\" (geom)")
    assert zones == server_table("dbname='gis' user='b' table=\"zones\" (geom) sql=")
    assert zones != server_table('dbname=\'gis\' table="results"."zones" (geom)')


@pytest.mark.parametrize("code_page", ["windows-1252", "GBK"])
@pytest.mark.parametrize("suffix", ["csv", "shp"])
@pytest.mark.parametrize("from_dialog", [False, True])
def test_text_is_written_in_utf8(lights, tmp_path, suffix, code_page, from_dialog):
    path = tmp_path / f"out.{suffix}"
    output = QgsProcessingOutputLayerDefinition(str(path))
    output.createOptions = {"fileEncoding": code_page} if from_dialog else {}
    context = QgsProcessingContext()
    context.setDefaultEncoding(code_page)
    zones = make_layer(ZONES, 街道=["花园路", "𠮷镇"])
    algorithm = QgsApplication.processingRegistry().createAlgorithmById("inhabit:surfacestats")
    assert algorithm.run({"INPUT": zones, "RASTER": lights, "OUTPUT": output}, context, Feedback())[
        1
    ]
    stored = path.with_suffix(".dbf" if suffix == "shp" else ".csv").read_bytes()
    assert all(text.encode() in stored for text in ("街道", "花园路", "𠮷镇"))
    assert column(QgsVectorLayer(str(path)), "街道") == ["花园路", "𠮷镇"]


def test_files_are_staged_in_a_folder_that_colleagues_may_read(write, tmp_path):
    """On Windows a file keeps the permissions of the folder in which it was made."""
    modes = set()

    def look(done):
        modes.update(each.stat().st_mode for each in tmp_path.rglob(".inhabit*") if each.is_dir())

    feedback = Feedback()
    feedback.progressChanged.connect(look)
    write(tmp_path / "out.gpkg", feedback=feedback)
    (tmp_path / "ordinary").mkdir()
    assert modes == {(tmp_path / "ordinary").stat().st_mode}


def test_a_failed_run_makes_no_folder(write, tmp_path):
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        write(tmp_path / "a" / "b" / "out.gpkg", feedback=CancelAtTheEnd())
    assert not contents(tmp_path)

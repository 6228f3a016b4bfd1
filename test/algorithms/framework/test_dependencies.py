"""Which packages are accepted, and a stock Windows QGIS from its first error to the main job."""

import json
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import chardet
import numpy as np
import pytest
import scipy

from helpers import ROOT, in_desktop, new_profile, qgis_process
from inhabit.algorithms.framework import dependencies
from inhabit.algorithms.framework.packages import needs

NOT_ON_WINDOWS = (
    *("sklearn", "scikit_learn", "joblib", "threadpoolctl", "narwhals", "cloudpickle"),
    *("rasterstats", "treeinterpreter", "chardet-7"),
)
SITE_CUSTOMIZE = """
import sys
sys.path[:] = [{views}.get(folder, folder) for folder in sys.path]
"""
AFTERWARDS = """
import json, os, sys
sys.path.insert(0, sys.argv[1])
from qgis.core import QgsApplication
application = QgsApplication([], False, sys.argv[2])
application.initQgis()
import inhabit
inhabit.classFactory(None)
import chardet, numpy, requests, scipy, sklearn
found = {name: sys.modules[name].__file__ for name in ("numpy", "scipy", "sklearn", "chardet")}
print(json.dumps({**found, "requests": requests.compat.chardet.__file__}), flush=True)
os._exit(0)
"""


def test_a_shapely_of_unknown_version_is_accepted_and_an_old_one_is_not(monkeypatch):
    monkeypatch.setattr("shapely.__version__", "0+unknown")
    assert dependencies.fault(dependencies.BASIC) == ""
    monkeypatch.setattr("shapely.__version__", "1.8.5.post1")
    assert "inhabit:installpackages" in dependencies.fault(dependencies.BASIC)


def test_a_shapely_for_a_newer_geos_is_refused(monkeypatch):
    monkeypatch.setattr("shapely.geos_version", (3, 99, 0))
    assert ("wrong areas" in dependencies.fault(["shapely"])) == (sys.platform == "linux")


def test_an_old_chardet_is_refused(monkeypatch):
    monkeypatch.setattr("chardet.__version__", "5.1.0")
    assert "chardet is version 5.1.0" in dependencies.fault(dependencies.BASIC)


@pytest.mark.parametrize(
    ("platform", "geos", "expected"),
    [
        ("linux", "3.10.2-CAPI-1.16.0", None),
        ("linux", "3.11.1-CAPI-1.17.1", "shapely==2.0.*"),
        ("linux", "3.13.1-CAPI-1.19.2", "shapely==2.1.*"),
        ("darwin", "3.9.1-CAPI-1.14.2", "shapely>=2.0"),
    ],
)
def test_the_shapely_to_install_fits_qgis_geos(monkeypatch, platform, geos, expected):
    shapely = needs.package_of("shapely")
    with monkeypatch.context() as system:
        system.setattr(sys, "platform", platform)
        system.setattr(needs.Qgis, "geosVersion", lambda: geos)
        assert (None if needs.obstacle(shapely) else needs.requirement(shapely)) == expected


@pytest.fixture
def real_wheels():
    """Fetched once. NumPy and SciPy are among them, so a careless install would take them."""
    wanted = [needs.requirement(needs.package_of(module)) for module in ("sklearn", "chardet")]
    wanted += [f"numpy=={np.__version__}", f"scipy=={scipy.__version__}"]
    folder = ROOT / "build" / "wheels" / str(zlib.crc32(repr([sys.version, wanted]).encode()))
    if not (folder / "complete").exists():
        fetch = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--dest", folder]
        subprocess.run([*fetch, *wanted], check=True)
        (folder / "complete").touch()
    return folder


@pytest.fixture
def stock_path(tmp_path):
    """A PYTHONPATH under which Python sees only what the Windows installer brings."""
    views = {}
    for number, folder in enumerate(sys.path):
        if folder.endswith("-packages") and os.path.isdir(folder):
            view = tmp_path / f"packages{number}"
            view.mkdir()
            for entry in Path(folder).iterdir():
                # Debian's own chardet 5 stays: its requests needs it, and it must be superseded.
                is_new_chardet = entry == Path(chardet.__file__).parent
                if not is_new_chardet and not entry.name.startswith(NOT_ON_WINDOWS):
                    (view / entry.name).symlink_to(entry)
            views[folder] = str(view)
    start = tmp_path / "start"
    start.mkdir()
    (start / "sitecustomize.py").write_text(SITE_CUSTOMIZE.format(views=views))
    return os.pathsep.join([str(start), os.environ["PYTHONPATH"]])


@pytest.fixture
def stock_windows(stock_path, tmp_path):
    return {**new_profile(tmp_path / "张三 qgis"), "PYTHONPATH": stock_path}


def test_a_stock_windows_qgis_installs_and_runs_the_main_job(
    stock_windows, real_wheels, city, tmp_path
):
    job = {
        "INPUT": city / "streets.gpkg",
        "POPULATION_FIELD": "true_pop",
        "BUILDINGS": city / "buildings.gpkg",
        "OUTPUT": tmp_path / "people.gpkg",
    }
    refused = qgis_process(stock_windows, "estimatepopulation", **job)
    assert refused.returncode
    assert "inhabit:installpackages" in refused.stderr

    installed = qgis_process(stock_windows, "installpackages", WHEELS=real_wheels)
    assert installed.returncode == 0, installed.stderr
    home = Path(json.loads(installed.stdout)["results"]["FOLDER"])
    assert not [*home.glob("*/numpy*"), *home.glob("*/scipy*")]

    done = qgis_process(stock_windows, "estimatepopulation", **job)
    assert done.returncode == 0, done.stderr
    assert job["OUTPUT"].exists()

    profile = home.parents[1]
    command = [sys.executable, "-c", AFTERWARDS, profile / "python" / "plugins", profile]
    probe = subprocess.run(command, env=stock_windows, capture_output=True, encoding="utf-8")
    assert probe.returncode == 0, probe.stderr
    loaded = json.loads(probe.stdout)
    assert os.path.samefile(loaded["numpy"], np.__file__)
    assert os.path.samefile(loaded["scipy"], scipy.__file__)
    assert home in Path(loaded["sklearn"]).parents
    assert home in Path(loaded["chardet"]).parents
    assert home not in Path(loaded["requests"]).parents
    assert "RequestsDependencyWarning" not in probe.stderr + done.stderr


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
def test_in_the_desktop_the_button_installs_and_no_restart_is_needed(
    stock_path, real_wheels, city, tmp_path
):
    found = in_desktop(
        ROOT / "test/desktop/installing.py",
        tmp_path / "desktop",
        PYTHONPATH=stock_path,
        INHABIT_CITY=str(city),
        PIP_NO_INDEX="1",
        PIP_FIND_LINKS=real_wheels.as_uri(),
    )
    assert not found["can run"]
    assert (found["buttons after a run"], found["buttons afterwards"]) == (1, 0)
    assert found["opened"] == "inhabit:installpackages"
    assert "scikit-learn" in found["installed"]
    assert found["zones"] == 60
    assert os.path.samefile(found["numpy"], np.__file__)

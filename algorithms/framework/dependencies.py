"""Whether the Python packages that an algorithm needs work, and how to get them."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterable
from contextlib import suppress

from qgis.core import Qgis

from ...models.messages import tr

BASIC = ("numpy", "scipy", "shapely", "joblib", "osgeo.gdal", "charset_normalizer")
REPORTING = (*BASIC, "matplotlib", "jinja2")
LEARNING = (*REPORTING, "sklearn")

_PACKAGE = {
    "sklearn": "scikit-learn",
    "osgeo.gdal": "gdal",
    "charset_normalizer": "charset-normalizer",
}


def preload(modules: Iterable[str]) -> None:
    """Call on the main thread: SciPy and Matplotlib crash QGIS if a worker imports them first."""
    for module in (*modules, "scipy.spatial", "matplotlib"):
        with suppress(Exception):  # `fault` reports it
            importlib.import_module(module)


def fault(modules: Iterable[str]) -> str:
    """What stops these modules from working, with the remedy; empty if nothing does."""
    for module in modules:
        try:
            importlib.import_module(module)
        except Exception as error:  # a package built for another NumPy raises anything
            package = _PACKAGE.get(module, module)
            cause = tr(
                "This algorithm needs the Python package {package}, which did not load ({error}).",
                package=package,
                error=error,
            )
            return f"{cause} {install_step(package, sys.platform)}"
    return _shapely_fault()


def install_step(package: str, platform: str) -> str:
    if platform == "win32":
        return tr(
            "Run OSGeo4W Setup, choose Advanced Install, tick python3-{package} and restart QGIS.",
            package=package,
        )
    command = f"-m pip install --user {package}{_numpy_pin(package)}"
    if platform == "darwin":
        return tr(
            "In Terminal, run the python3 inside the QGIS app with “{command}”, then restart QGIS.",
            command=command,
        )
    return tr(
        "Install python3-{system_name} with your system's package manager, or {package} with "
        "conda, or run “python3 {command}”. Then restart QGIS.",
        system_name="sklearn" if package == "scikit-learn" else package,
        package=package,
        command=command,
    )


def _numpy_pin(package: str) -> str:
    """Keeps pip from replacing the NumPy that QGIS's GDAL was built against."""
    numpy = sys.modules.get("numpy")
    return f" numpy=={numpy.__version__}" if numpy and package != "numpy" else ""


def _shapely_fault() -> str:
    import shapely

    if int(shapely.__version__.split(".")[0]) < 2:
        return tr(
            "Inhabit needs Shapely 2, and this is {version}. Run “python3 {command}” and "
            "restart QGIS.",
            version=shapely.__version__,
            command=f"-m pip install --user shapely==2.0.*{_numpy_pin('shapely')}",
        )
    # Built for a newer GEOS than the one QGIS has loaded, Shapely calls into both.
    loaded = tuple(int(part) for part in Qgis.geosVersion().split(".")[:2])
    if sys.platform == "linux" and shapely.geos_version[:2] > loaded:
        return tr(
            "Shapely {version} was built for GEOS {own}, but QGIS runs GEOS {qgis}; mixed like "
            "this they give wrong areas. Install a Shapely 2 that is built for QGIS's GEOS "
            "(your system's package, or shapely==2.0.* for GEOS 3.11) and restart QGIS.",
            version=shapely.__version__,
            own=shapely.geos_version_string,
            qgis=Qgis.geosVersion(),
        )
    return ""

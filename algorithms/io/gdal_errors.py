"""GDAL's failures as errors for users."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from osgeo import gdal

from ...models.messages import InhabitError, tr


@contextmanager
def gdal_errors(name: str) -> Iterator[None]:
    """GDAL raises or only records a failure, as other plugins have left it set."""
    gdal.ErrorReset()
    try:
        yield
        cause = gdal.GetLastErrorMsg() if gdal.GetLastErrorType() >= gdal.CE_Failure else ""
    except RuntimeError as error:
        cause = str(error)
    if cause:
        raise InhabitError(tr("GDAL failed on {data}: {cause}", data=name, cause=cause))


def opened(source: str, flags: int) -> Any:
    """The dataset, or None and no word in the log where GDAL cannot open it."""
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    try:
        return gdal.OpenEx(source, flags)
    except RuntimeError:
        return None
    finally:
        gdal.PopErrorHandler()

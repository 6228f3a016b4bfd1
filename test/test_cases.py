"""Small inputs that recreate a bug report or a publisher's layout, each with its right outcome.

A folder under fixtures/cases holds the files, and a case.json with the algorithm, its parameters
and any of these:

| Key | Meaning |
|---|---|
| right | A field's values, in row order. Fractions may be 1% off |
| contains, lacks | Values that stand, or do not stand, somewhere in the output |
| results | The algorithm's number outputs |
| error | The run must stop, with a message that matches this pattern |
| or_error, or_warning | The input is ambiguous, so a message that matches is right too |
"""

import json
import re
import shutil

import pytest
from qgis.core import QgsProcessingException

from helpers import ROOT, run

CASES = ROOT / "test/fixtures/cases"


def agrees(value, expected):
    if isinstance(value, float) and isinstance(expected, (int, float)):
        return value == pytest.approx(expected, rel=1e-9 if value.is_integer() else 0.01)
    return value == expected


def in_folder(folder, name, value):
    """A parameter's value, with a file's name made into its path."""
    if isinstance(value, list):
        return [in_folder(folder, name, item) for item in value]
    is_output = name.startswith("OUTPUT") and "." in value
    if is_output or (folder / str(value)).is_file():
        return str(folder / value)
    return value


def check_output(result, case):
    for field, expected in case.get("right", {}).items():
        values = result.column(field)
        assert len(values) == len(expected), (field, values)
        assert all(map(agrees, values, expected)), (field, values)
    cells = [cell for field in result["OUTPUT"].fields().names() for cell in result.column(field)]
    for expected in case.get("contains", []):
        assert any(agrees(cell, expected) for cell in cells), f"{expected} is missing"
    for unwanted in case.get("lacks", []):
        assert not any(agrees(cell, unwanted) for cell in cells), f"{unwanted} is there"


@pytest.mark.parametrize("name", sorted(path.parent.name for path in CASES.glob("*/case.json")))
def test_case(name, tmp_path):
    folder = shutil.copytree(CASES / name, tmp_path / name)
    case = json.loads((folder / "case.json").read_text(encoding="utf-8"))
    parameters = {key: in_folder(folder, key, value) for key, value in case["parameters"].items()}
    allowed_error = case.get("error") or case.get("or_error")
    try:
        result = run(case["algorithm"], **parameters)
    except QgsProcessingException as error:
        if allowed_error and re.search(allowed_error, str(error)):
            return
        raise
    assert "error" not in case, "the run should have stopped"
    if "or_warning" in case and re.search(case["or_warning"], result.warnings, re.DOTALL):
        return
    for output, expected in case.get("results", {}).items():
        assert agrees(result[output], expected), (output, result[output])
    check_output(result, case)

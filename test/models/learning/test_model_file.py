import dataclasses
import io
import json
import pickle
import zipfile

import numpy as np
import pytest

from inhabit.models.features.feature import FeatureInfo
from inhabit.models.learning import layouts, model_file
from inhabit.models.learning.growing import TreeSettings, grow
from inhabit.models.messages import InhabitError

ROWS = np.random.default_rng(0).random((30, 2))
FOREST = grow(ROWS, ROWS[:, 0], TreeSettings(3), seed=0).forest


@pytest.fixture
def path(tmp_path):
    features = [FeatureInfo("a", "甲", "m"), FeatureInfo("b", "B")]
    saved = model_file.ModelFile("population", features, {"radius": 5}, {"r2": np.nan})
    saved.store("forest", layouts.FOREST, FOREST)
    saved.save(tmp_path / "m.inhabit")
    return tmp_path / "m.inhabit"


def load(path, kind="population"):
    with model_file.opened(path, [kind]) as saved:
        return saved, saved.restore("forest", layouts.FOREST)


def replace(path, name, content):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    if isinstance(content, np.ndarray):
        buffer = io.BytesIO()
        np.save(buffer, content)
        content = buffer.getvalue()
    elif isinstance(content, dict):
        content = json.dumps({**json.loads(members[name]), **content})
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, old in {**members, name: content}.items():
            archive.writestr(member, old)


def test_a_model_comes_back_whole(path):
    saved, forest = load(path)
    assert np.array_equal(forest.predict(ROWS), FOREST.predict(ROWS))
    assert (saved.features[0], saved.settings) == (FeatureInfo("a", "甲", "m"), {"radius": 5})


def test_the_keys_are_the_format_and_python_names_are_not(path):
    @dataclasses.dataclass
    class Renamed:
        first_nodes: object

        def check(self, feature_count):
            assert feature_count == 2

    layout = model_file.Layout(Renamed, {"roots": model_file.ints("first_nodes")})
    saved, _ = load(path)
    part = saved.restore("forest", layout)
    assert part.first_nodes.tolist() == FOREST.roots.tolist()
    saved.store("copy", layout, part)
    assert "copy.roots" in saved.arrays


def test_the_keys_of_the_shared_parts_are_pinned():
    assert list(layouts.FOREST.keys) == ["roots", "children", "feature", "threshold", "value"]
    assert list(layouts.SCALING.keys) == ["fill", "knee"]
    assert list(layouts.RIDGE.keys) == ["mean", "slopes", "centre", "least", "most"]
    assert list(layouts.DOMAIN.keys) == ["weights", "rows", "limit"]


def looping():
    children = FOREST.children.copy()
    children[1] = 0
    return children


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.json", {"version": model_file.FORMAT_VERSION + 1}, "newer Inhabit"),
        ("model.json", {"kind": "flood"}, "is a flood loss model.*needs a population model"),
        ("model.json", {"format": "other"}, "not an Inhabit model"),
        ("model.json", "[" * 100_000, "damaged"),
        ("model.json", {"features": 3}, "damaged"),
        ("forest.children.npy", looping(), "loop"),
        ("forest.children.npy", FOREST.children + 0.5, "damaged"),
        ("forest.feature.npy", FOREST.feature + 2, "unknown feature"),
        ("forest.roots.npy", FOREST.roots + 10**6, "do not form trees"),
        ("forest.value.npy", FOREST.value[1:], "differ in length"),
        ("forest.value.npy", FOREST.value * np.nan, "no numbers"),
        ("forest.value.npy", np.array([{}], dtype=object), "not plain numbers"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_changed_member_is_refused(path, name, content, message):
    replace(path, name, content)
    with pytest.raises(InhabitError, match=message):
        load(path)


def test_cut_foreign_and_pickled_files_are_refused(path):
    for content in (path.read_bytes()[:-90], b"", b"name,pop\n", pickle.dumps(ROWS)):
        path.write_bytes(content)
        with pytest.raises(InhabitError, match=r"m\.inhabit.*not an Inhabit model"):
            load(path)


def test_sizes_are_checked_before_memory_is_taken(path, monkeypatch):
    header = io.BytesIO()
    shape = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
    np.lib.format.write_array_header_1_0(header, shape)
    replace(path, "extra.npy", header.getvalue())
    with pytest.raises(InhabitError, match="cut short"):
        load(path)
    monkeypatch.setattr(model_file, "MOST_BYTES", 1_000_000)
    replace(path, "extra.npy", bytes(2_000_000))
    with pytest.raises(InhabitError, match="limit of 1 MB"):
        load(path)

"""How the parts that several kinds of model share are stored."""

from __future__ import annotations

from .applicability import Domain
from .forest import Forest
from .model_file import Layout, floats, ints, one_float
from .ridge import Ridge
from .scaling import Scaling

FOREST = Layout(
    Forest,
    {
        "roots": ints("roots"),
        "children": ints("children"),
        "feature": ints("feature"),
        "threshold": floats("threshold"),
        "value": floats("value"),
    },
)
SCALING = Layout(Scaling, {"fill": floats("fill"), "knee": floats("knee")})
RIDGE = Layout(
    Ridge,
    {
        "mean": one_float("mean"),
        "slopes": floats("slopes"),
        "centre": floats("centre"),
        "least": floats("least"),
        "most": floats("most"),
    },
)
DOMAIN = Layout(
    Domain, {"weights": floats("weights"), "rows": floats("rows"), "limit": one_float("limit")}
)

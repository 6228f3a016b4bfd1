"""A synthetic city whose truth is known.

`make_city` invents the city, and `build_dataset` draws one layer or table from it:

    city = make_city(scale=1, seed=1)
    streets = build_dataset("streets", city)
    streets.shapes, streets.columns["true_pop"]

models/sample_catalogue.py lists the datasets.
"""

from .city import City, make_city
from .content import Content, Raster, Rows, Vector
from .datasets import build_dataset
from .landscape import CRS

__all__ = ["CRS", "City", "Content", "Raster", "Rows", "Vector", "build_dataset", "make_city"]

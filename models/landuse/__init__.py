"""Building land use: features, classifiers and the correction by neighbours."""

import numpy as np
import pytest

from inhabit.models.features.feature import FeatureInfo
from inhabit.models.population.counts import unpooled
from inhabit.models.population.training import train
from inhabit.models.population.zone_model import Method
from inhabit.models.population.zones import Zones
from inhabit.models.progress import SILENT


def along_a_line(feature):
    xy = np.column_stack([np.arange(len(feature)) * 1000.0, np.zeros(len(feature))])
    return Zones([FeatureInfo("a", "A")], feature[:, None], np.ones(len(feature)), xy)


def trained(feature, people):
    return train(along_a_line(feature), unpooled(people), Method.DENSITY, 0, "zones", SILENT)


def test_spatial_folds_hide_whole_districts():
    """The feature only tells the district, which helps among neighbours and nowhere else."""
    district = np.repeat(np.arange(5), 20)
    people = np.array([100.0, 900, 200, 1000, 150])[district] + np.arange(100) % 7
    scores = trained(district + 1.0, people).model
    assert scores.random.r2 > 0.4
    assert scores.spatial.r2 < 0


def test_estimates_add_up_to_the_counts_however_noisy_these_are():
    """Undoing a logarithm plainly would lose two fifths of the people here."""
    rng = np.random.default_rng(0)
    people = rng.lognormal(6, 1, 300).round()
    training = trained(rng.random(300), people)
    assert training.estimates.people.sum() == pytest.approx(people.sum(), rel=0.05)

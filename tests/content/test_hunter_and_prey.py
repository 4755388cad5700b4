"""The world of the lesson shows the textbook's cycle."""

import pytest

from tools import waves


@pytest.mark.parametrize("seed", waves.SEEDS[:3])
def test_the_hunters_waves_follow_the_preys(seed, compiled):
    found = waves.measure(seed)
    assert found.count >= 5
    assert 0 < found.lag < 0.7 * found.period

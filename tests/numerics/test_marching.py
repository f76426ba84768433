"""The check by twins, on ẏ = y − 1 at rest, where any disturbance grows as eᵗ."""

import numpy as np
import pytest

from rbcourse.numerics import chebyshev, marching
from rbcourse.numerics.flow import CAREFUL, Flow, Untrusted


def rest_until(end):
    one = np.ones(1)
    flow = Flow(lambda t, y: y - 1, 0.0, end, one, one, one, 1.0, 1e-14, CAREFUL, lambda t, y: None)
    return marching.march(chebyshev.STEPPER, marching.Scaled(flow), np.array([end]))


@pytest.fixture
def first_twin_all_but_cancels(monkeypatch):
    """Its only jolt is 2e-15, and the other twin's is 1e-13."""

    def draws(seed, size):
        return np.eye(marching.STEPS_PER_BATCH, size) * (1.0 if seed else 0.02)

    monkeypatch.setattr(marching, "_draws", draws)


@pytest.mark.parametrize("end", [18.0, 30.0])
def test_a_twin_that_stays_close_by_chance_is_not_believed(first_twin_all_but_cancels, end):
    with pytest.raises(Untrusted) as doubt:
        rest_until(end)
    assert 5 < doubt.value.time < np.log(1e-6 / 1e-13)
    assert rest_until(doubt.value.time).states.item() == pytest.approx(1, abs=1e-14)

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

from rbcourse.measure.air import spins
from rbcourse.mechanics.rotations import turn_by


@pytest.mark.parametrize(("tolerance", "atol"), [(1e-4, 5e-3), (1e-10, 1e-7)])
def test_the_series_follow_eulers_equations_both_ways_in_time(tolerance, atol):
    random, t = np.random.default_rng(0), np.linspace(-1, 1, 41)
    moments, drags = random.uniform(0.5, 1, (4, 3)), random.uniform(0, 0.2, (4, 3))
    starts = random.normal(0, 12, (4, 3))
    stepped = spins(moments, drags, starts, t, tolerance)
    for I, k, start, omega in zip(moments, drags, starts, stepped, strict=True):
        for half in (slice(20, None), slice(20, None, -1)):
            truth = solve_ivp(
                lambda _, w, I=I, k=k: np.cross(I * w, w) / I - k * w,
                t[half][[0, -1]], start, "DOP853", t[half], rtol=1e-13, atol=1e-13,
            )  # fmt: skip
            assert_allclose(omega[half], truth.y.T, atol=atol)


def test_a_rotation_vector_turns_as_scipy_says():
    vectors = [[0, 0, 0], [1e-9, 0, 0], [0.3, -2, 1]]
    assert_allclose(
        turn_by(np.array(vectors)), Rotation.from_rotvec(vectors).as_matrix(), atol=1e-15
    )

import mpmath as mp
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import simpson, solve_ivp

import rbcourse as rb

BRICK = rb.Body.from_moments([2, 3, 4])
SPIN = np.array([1.0, 0.4, -0.3])
TURN = rb.rotation([0.3, -0.7, 1.1])


def in_space_axes(body, omega0, t, ball, friction, attitude0):
    """The model written afresh in space axes, where it has no gyroscopic terms."""
    inverse = np.linalg.inv(body.inertia_tensor)

    def rates(_, state):
        shell, sigma, R = state[:3], state[3:6], state[6:].reshape(3, 3)
        omega = R @ inverse @ R.T @ shell
        torque = friction * (sigma - omega)
        return np.r_[torque, -torque / ball, (rb.hat(omega) @ R).ravel()]

    start = np.r_[attitude0 @ body.inertia_tensor @ omega0, attitude0 @ omega0, attitude0.ravel()]
    states = solve_ivp(rates, (0, t[-1]), start, "DOP853", t, rtol=3e-14, atol=1e-15).y.T
    return states[:, 3:6], states[:, 6:].reshape(-1, 3, 3)


@pytest.mark.parametrize(("friction", "until"), [(0.02, 100), (0.5, 100), (30, 10)])
def test_agrees_with_the_equations_in_space_axes(friction, until):
    body, t = BRICK.placed(attitude=TURN.T), np.linspace(0, until, 41)
    motion = rb.solve_damped(body, SPIN, t, 0.6, friction, TURN)
    sigma, attitude = in_space_axes(body, SPIN, t, 0.6, friction, TURN)
    assert_allclose(motion.attitude, attitude, rtol=0, atol=1e-10)
    assert_allclose(np.einsum("tij,tj->ti", attitude, motion.ball_omega), sigma, rtol=0, atol=1e-10)


def test_agrees_with_mpmath():
    def rates(_, y):
        (w1, w2, w3), (s1, s2, s3) = y[:3], y[3:]
        u1, u2, u3 = (s1 - w1) / 2, (s2 - w2) / 2, (s3 - w3) / 2
        shell = [(u1 - w2 * w3) / 2, (u2 + 2 * w3 * w1) / 3, (u3 - w1 * w2) / 4]
        return [*shell, s2 * w3 - s3 * w2 - u1, s3 * w1 - s1 * w3 - u2, s1 * w2 - s2 * w1 - u3]

    with mp.workdps(18):
        truth = np.array(mp.odefun(rates, 0, [*map(mp.mpf, SPIN)] * 2)(5), dtype=float)
    motion = rb.solve_damped(BRICK, SPIN, [5], 1, 0.5)
    assert_allclose(np.r_[motion.omega[0], motion.ball_omega[0]], truth, rtol=0, atol=1e-13)


def test_without_friction_the_shell_is_free_for_a_hundred_turns():
    t = np.linspace(0, 600, 61)
    motion, free = rb.solve_damped(BRICK, SPIN, t, 1, 0), rb.solve(BRICK, SPIN, t)
    assert_allclose(motion.omega, free.omega, rtol=0, atol=1e-10)
    assert_allclose(motion.attitude, free.attitude, rtol=0, atol=1e-10)


def test_the_energy_lost_is_the_heat_made():
    motion = rb.solve_damped(BRICK, SPIN, np.linspace(0, 60, 12001), 0.7, 0.4)
    heat = simpson(0.4 * ((motion.ball_omega - motion.omega) ** 2).sum(axis=1), x=motion.t)
    assert motion.energy[0] - motion.energy[-1] == pytest.approx(heat, rel=1e-10)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.floats(0.5, 3), min_size=3, max_size=3),
    st.lists(st.floats(-2, 2), min_size=2, max_size=2),
    st.floats(0.05, 2),
    st.floats(0, 3),
)
@example([1, 1, 1.5], [0, 0], 1, 1)  # a steady spin, whose twin's slip sets the step
def test_momentum_stays_and_energy_never_rises(sides, across, ball, friction):
    body = rb.Body.box(sides, mass=6).placed(attitude=TURN)
    motion = rb.solve_damped(body, [1, *across], np.linspace(0, 40, 81), ball, friction)
    L = motion.momentum_space
    assert np.abs(L - L[0]).max() < 1e-11 * np.linalg.norm(L[0])
    assert np.diff(motion.energy).max() < 1e-12 * motion.energy[0]


@pytest.mark.parametrize("omega0", [[1, 1e-3, 0], [0, 1, 1e-3], SPIN])
def test_it_ends_about_the_greatest_moment(omega0):
    motion = rb.solve_damped(BRICK, omega0, [0, 2500], 1, 0.5)
    L = np.linalg.norm(np.array([3, 4, 5]) * omega0)
    assert_allclose(np.abs(motion.omega[-1]), [0, 0, L / 5], atol=1e-10)
    assert motion.energy[-1] == pytest.approx(L**2 / 10, rel=1e-10)


@pytest.mark.parametrize("I3", [0.4, 1.6])
def test_a_small_wobble_follows_the_linear_theory(I3):
    I0, c, nu = 0.2, 0.15, I3 - 1
    # (p − iν)(p + c/I₀ + is) + cp/I₁ = 0, with I₁ = s = 1.
    rate = np.roots(np.polyadd(np.poly([1j * nu, -c / I0 - 1j]), [c, 0])).real.max()
    motion = rb.solve_damped(rb.Body.from_moments([1, 1, I3]), [1e-7, 0, 1], [40, 60], I0, c)
    early, late = np.hypot(*motion.omega[:, :2].T)
    assert np.log(late / early) / 20 == pytest.approx(rate, rel=1e-7)
    assert (rate > 0) == (I3 < 1)


@pytest.mark.parametrize(("inertia", "rate"), [(1e-9, 1e6), (1e30, 1e-8)])
def test_units_do_not_matter(inertia, rate):
    t = np.linspace(0, 50, 11)
    plain = rb.solve_damped(BRICK, SPIN, t, 0.6, 0.4)
    body = rb.Body.from_moments(inertia * BRICK.principal_moments)
    scaled = rb.solve_damped(body, rate * SPIN, t / rate, 0.6 * inertia, 0.4 * inertia * rate)
    assert_allclose(scaled.ball_omega / rate, plain.ball_omega, rtol=0, atol=1e-11)
    assert_allclose(scaled.attitude, plain.attitude, rtol=0, atol=1e-11)


def test_the_thickest_oil_allowed_locks_the_ball():
    motion = rb.solve_damped(BRICK, SPIN, [0.5], 1, 6000)
    locked = rb.solve(rb.Body.from_moments([3, 4, 5]), SPIN, [0.5])
    assert_allclose(motion.omega, locked.omega, rtol=0, atol=1e-5)


def test_a_body_at_rest_stays_at_rest():
    motion = rb.solve_damped(BRICK, [0, 0, 0], [0, 1e3], 1, 1e9, TURN)
    assert not motion.omega.any() and not motion.energy.any()
    assert_allclose(motion.attitude[-1], TURN, atol=1e-15)


def test_it_can_be_solved_again_and_shown():
    motion = rb.solve_damped(BRICK, 2 * SPIN, [0, 10, 20], 0.6, 0.4, TURN)
    assert_allclose(motion.at([10]).attitude[0], motion.attitude[1], rtol=0, atol=1e-13)
    assert len(rb.motion_scene(motion).t) > 100
    assert "with a damper" in repr(motion)


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"body": rb.Body.box([1, 2, 3, 4])}, "3-D body"),
        ({"body": rb.Body.from_moments([0, 1, 1])}, "zero inertia"),
        ({"ball": 0}, "must be positive"),
        ({"friction": -1}, "create energy"),
        ({"friction": np.nan}, "finite"),
        ({"friction": 1e5}, "as good as locked"),
        ({"t": [-1, 1]}, "cannot be negative"),
        ({"t": [1e9]}, "too long"),
        ({"t": [1e300]}, "too long"),
        ({"t": [1e4], "friction": 5000}, "too long"),
    ],
)
def test_bad_input_is_explained(change, phrase):
    request = {"body": BRICK, "omega0": SPIN, "t": [1], "ball": 1, "friction": 1} | change
    with pytest.raises(ValueError, match=phrase):
        rb.solve_damped(**request)

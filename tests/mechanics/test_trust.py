"""A result is right to 1e-6 or refused; an ordinary one is right to 1e-10, and stays as solved."""

import copy
import math
import pickle
import re

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import rbcourse as rb

FLAT, BODY = rb.Body.from_moments([1, 2, 3]), rb.Body.from_moments([2, 3, 4])
seeds = st.integers(0, 2**31)


def trusted_time(solve, end):
    with pytest.raises(ValueError, match="allow_sensitive=True") as refusal:
        solve([end])
    return float(re.search(r"t = (\S+)\. ", str(refusal.value))[1])


# Each steps the free flip of FLAT, whose exact solution is then the truth.
STEPPED_FLIPS = {
    "four dimensions": lambda w, t: rb.solve(
        rb.Body.from_dyadic(np.diag([2, 1, 0, 5])), np.pad(rb.hat(w), (0, 1)), t
    ),
    "a faint torque": lambda w, t: rb.solve(FLAT, w, t, torque=rb.Drag(1e-60)),
    "a faint orbit": lambda w, t: rb.solve(FLAT, w, t, torque=rb.GravityGradient(1e-30, 0.5)),
    "a rounder orbit": lambda w, t: rb.solve(FLAT, w, t, torque=rb.GravityGradient(1e-30, 0.2)),
    "a function": lambda w, t: rb.solve(FLAT, w, t, torque=lambda t, w, R: [0, 0, 0]),
    "a burn by the middle axis": lambda w, t: rb.solve(
        FLAT, w, t, torque=[rb.Burn(rb.Drag(1e-60), k, k + 1) for k in (30, 50)]
    ),
    "a damper": lambda w, t: rb.solve_damped(FLAT, w, t, 1, 0),
    "a burn in mid-flip": lambda w, t: rb.solve(FLAT, w, t, torque=rb.Burn(rb.Drag(1e-60), 5, 45)),
}


@pytest.mark.parametrize("way", STEPPED_FLIPS)
@pytest.mark.parametrize("nudge", [1e-5, 1e-9])
def test_a_sensitive_motion_is_refused_and_right_until_then(way, nudge):
    def solve(t):
        return STEPPED_FLIPS[way]([nudge, 1, 0], t)

    t = np.linspace(0, trusted_time(solve, 400), 200)
    assert t[-1] > 10
    exact = rb.solve(FLAT, [nudge, 1, 0], t)
    assert_allclose(solve(t).attitude[:, :3, :3], exact.attitude, rtol=0, atol=1e-6)


@pytest.mark.parametrize("way", STEPPED_FLIPS)
def test_an_ordinary_motion_is_not_refused(way):
    t = np.linspace(0, 200, 50)
    motion, exact = STEPPED_FLIPS[way]([0.3, 1, 1], t), rb.solve(FLAT, [0.3, 1, 1], t)
    assert_allclose(motion.attitude[:, :3, :3], exact.attitude, rtol=0, atol=1e-10)


GRAVITY = rb.Gravity([0, 0, -1], 3)
# Each is a pendulum that starts at rest, tilted about x from upright, and obeys θ̈ = sin θ.
FALLS = {
    "gravity": lambda R, t: rb.solve(BODY, [0, 0, 0], t, R, GRAVITY),
    "a function": lambda R, t: rb.solve(BODY, [0, 0, 0], t, R, [GRAVITY, lambda t, w, R: 0 * w]),
    "a coin": lambda R, t: rb.roll(
        rb.Body.from_moments([0.25, 0.5, 0.25]), [0, 0, 0], t, R, semiaxes=[1, 0, 1], g=1.25
    ),
}


@pytest.mark.parametrize("way", FALLS)
@pytest.mark.parametrize("tilt", [1e-4, 3e-7, 1e-9, 2e-12, 1e-15, 1e-40])
def test_a_fall_from_a_tiny_tilt_keeps_its_digits(way, tilt):
    t = np.log(1 / tilt)
    with mpmath.workdps(120):
        k = mpmath.cos(mpmath.mpf(tilt) / 2)
        angle = float(2 * mpmath.acos(k * mpmath.ellipfun("cd", t, k=k)).real)
    try:
        R = FALLS[way](np.array([[1, 0, 0], [0, 1, -tilt], [0, tilt, 1]]), [t]).attitude[0]
    except ValueError as refusal:  # SciPy's errors are absolute
        assert way == "a function" and tilt < 1e-5 and "allow_sensitive" in str(refusal)
    else:
        assert_allclose(R, rb.rotation([angle, 0, 0]), rtol=0, atol=1e-8)


@pytest.mark.parametrize("tilt", [1e-6, 1e-9, 1e-12, 1e-15])
def test_a_slow_spin_does_not_hide_the_error_in_a_fall(tilt):
    def axis_after(t, w, w_rate):
        """The axis starts with x + iy = w, and that changing at w_rate."""
        start = np.array([[1, 0, w.real], [0, 1, w.imag], [-w.real, -w.imag, 1]])
        omega0 = [-w_rate.imag, w_rate.real, 1e-3]
        return rb.solve(rb.Body.from_moments([2, 2, 3]), omega0, [t], start, GRAVITY).attitude[0]

    # While the tilt is small, ẅ = 0.001iẇ + w. That takes it to 1e-5 without any stepping.
    (a, b), t = np.roots([1, -1e-3j, -1]), np.log(1e-5 / tilt)
    first, second = tilt * b / (b - a) * np.exp(a * t), tilt * a / (a - b) * np.exp(b * t)
    truth = axis_after(12, first + second, a * first + b * second)[:, 2]
    try:
        assert_allclose(axis_after(t + 12, tilt + 0j, 0j)[:, 2], truth, rtol=0, atol=1e-6)
    except ValueError as refusal:
        assert tilt < 1e-8 and "allow_sensitive" in str(refusal)


def test_drag_is_undone_from_a_spin_that_has_all_but_died():
    ball = rb.Body.from_moments([2, 2, 2])
    motion = rb.solve(ball, [0, 0, 1e-30], [-30 * np.log(10)], torque=rb.Drag(2))
    assert_allclose(motion.omega[0], [0, 0, 1], atol=1e-10)
    assert_allclose(motion.attitude[0], rb.rotation([0, 0, -1]), atol=1e-10)


# Two blades, so slender that their motions differ by about 1e-10: the least moment's share.
BLADE, THINNER = (rb.Body.box([3, 3e-5 * width, 1e-5 * width]) for width in (1, 0.01))
ON_A_BLADE = {
    "nothing": {},
    "a function": {"torque": lambda t, w, R: 0 * w},
    "a circular orbit": {"torque": rb.GravityGradient(0.3)},
    "an eccentric orbit": {"torque": rb.GravityGradient(0.3, 0.1)},
    "a more eccentric orbit": {"torque": rb.GravityGradient(0.3, 0.4)},
    "an orbit and a function": {"torque": [rb.GravityGradient(0.3), lambda t, w, R: 0 * w]},
    "a pivot": {"torque": rb.Gravity([1, 0, 0], 1)},
}


@pytest.mark.parametrize("acting", ON_A_BLADE)
def test_a_slender_body_s_motion_depends_only_on_its_cross_section(acting):
    start = [0.3, 0.5, -0.2], [5, 10], rb.rotation([0.1, 0.2, 0.3])
    one, other = (rb.solve(body, *start, **ON_A_BLADE[acting]) for body in (BLADE, THINNER))
    assert_allclose(one.attitude, other.attitude, rtol=0, atol=1e-8)


def test_a_slender_body_that_lies_askew_is_refused_with_the_cause():
    with pytest.raises(ValueError, match="principal axes"):
        rb.solve(
            BLADE.placed(attitude=rb.rotation([1, 2, 3])), [1, 1, 1], [9], torque=rb.Drag(1e-20)
        )


@pytest.mark.parametrize("least", [1e-3, 1e-5, 1e-7])
def test_a_faint_torque_in_space_does_not_go_round_with_the_orbit(least):
    rod, faint = rb.Body.from_moments([least, 1, 1]), np.array([1e-5 * least, 0, 0])

    def solve(torque):
        wheels = rb.Wheels([0, 0, 0], [0, 1e-6 * least, 0])
        torques = [rb.GravityGradient(0.2), torque]
        return rb.solve(rod, [0, 0, 0.2], [40], torque=torques, wheels=wheels).attitude

    assert_allclose(solve(rb.SpaceTorque(faint)), solve(lambda t, w, R: faint @ R), atol=1e-9)


def test_a_body_that_spins_slowly_on_the_table_is_followed_for_days():
    motion = rb.roll(rb.Body.ellipsoid([0.03, 0.02, 0.01]), [0, 0, 1e-4], [3e5])
    assert_allclose(motion.attitude[0], rb.rotation([0, 0, 30]), atol=1e-10)


def test_a_flat_body_in_four_dimensions_can_be_held_despite_round_off():
    flat, spin = rb.Body.from_dyadic(np.diag([3, 2, 1, -1e-13])), rb.plane_spin(4, 0, 1)
    assert rb.solve(flat, spin, [1], pivot=[1, 0, 0, 0]).energy == pytest.approx([3])


def test_two_thousand_turns_are_still_ordinary():
    motion, exact = (
        STEPPED_FLIPS["a faint torque"]([0.3, 1, 1], [9e3]),
        rb.solve(FLAT, [0.3, 1, 1], [9e3]),
    )
    assert_allclose(motion.attitude, exact.attitude, rtol=0, atol=1e-9)


@pytest.mark.parametrize("sense", [1, -1])
def test_a_chaotic_top_is_refused_or_typical(sense):
    def solve(t, **options):
        return rb.solve(BODY, [0.9, 0.6, 0.3], t, torque=rb.Gravity([0, 0, -1], 4), **options)

    assert 20 < sense * trusted_time(solve, sense * 300) < 300
    typical = solve([sense * 300], allow_sensitive=True)
    assert_allclose(typical.energy, solve([0]).energy, rtol=1e-12)
    assert_allclose(typical.at([sense * 300]).attitude, typical.attitude, atol=1e-12)


def test_even_the_exact_solution_has_an_end():
    assert trusted_time(lambda t: rb.solve(BODY, [0, 1, 2], t), 1e12) == pytest.approx(5e8, 0.01)
    with pytest.raises(ValueError, match="limit"):
        rb.solve_many([2, 3, 4], [0, 1, 2], [1e12])


@given(seeds)
def test_a_tilted_body_is_steady_about_each_principal_axis(seed):
    random = np.random.default_rng(seed)
    turn = rb.rotation(random.normal(size=3) * 10 ** random.uniform(-6, 0))
    tensor = turn * random.uniform(1, 2, 3) @ turn.T
    for body in (rb.Body.from_inertia_tensor(tensor), FLAT.placed(attitude=turn)):
        for axis in (*body.principal_axes.T, *turn.T):
            assert not rb.flip_times(body, 3 * axis, 1000).size
            assert rb.first_flip(body, 3 * axis) == rb.period(body, 3 * axis) == np.inf
            motion = rb.solve(body, 3 * axis, [1000])
            assert_allclose(motion.attitude[0], rb.rotation(3 * axis, 1000), atol=1e-11)


def test_a_tilted_body_is_steady_in_a_principal_plane():
    turn = rb.rotation(rb.plane_spin(4, 0, 3, 0.4) + rb.plane_spin(4, 0, 1, 0.9))
    body = rb.Body.from_dyadic(turn * [1, 2, 3, 4] @ turn.T)
    spin = turn @ rb.plane_spin(4, 0, 3) @ turn.T
    assert_allclose(rb.solve(body, spin, [1000]).spin[0], spin, atol=1e-15)


# Each leaves a spin about y all but alone.
FAINT_LOSSES = {
    "drag": lambda body, w, t: rb.solve(body, w, t, torque=rb.Drag(1e-12)),
    "a function": lambda body, w, t: rb.solve(body, w, t, torque=lambda t, w, R: -1e-12 * w),
    "a damper": lambda body, w, t: rb.solve_damped(body, w, t, 1, 1e-12),
}


@pytest.mark.parametrize("loss", FAINT_LOSSES)
@pytest.mark.parametrize("product", [0.37, -0.21, 1e-5])
def test_a_product_of_inertia_in_one_plane_does_not_nudge_a_spin_across_it(loss, product):
    aircraft = rb.Body.from_inertia_tensor([[2.1, 0, product], [0, 3, 0], [product, 0, 3.9]])
    assert_allclose(FAINT_LOSSES[loss](aircraft, [0, 1, 0], [250]).omega, [[0, 1, 0]], atol=1e-9)


@pytest.mark.parametrize("loss", ["drag", "a damper"])
@pytest.mark.parametrize("product", [1e-10, 1e-13, 1e-20])
def test_a_tiny_product_of_inertia_is_the_nudge_that_it_should_be(loss, product):
    body = rb.Body.from_inertia_tensor([[2, product, 0], [product, 3, 0], [0, 0, 4]])
    t = np.linspace(0, 3 * np.log(30 / product), 50)
    truth = FAINT_LOSSES[loss](BODY, [-product, 1, 0], t).omega  # the same, in principal axes
    assert truth[:, 1].min() < -0.9
    assert_allclose(FAINT_LOSSES[loss](body, [0, 1, 0], t).omega, truth, rtol=0, atol=1e-8)


@pytest.mark.parametrize("product", [1e-5, 2e-6, 5e-7])
def test_round_off_in_mid_flip_is_felt_under_a_function(product):
    body = rb.Body.from_inertia_tensor([[2, product, 0], [product, 3, 0], [0, 0, 4]])

    def solve(t):
        return rb.solve(body, [0, 1, 0], t, torque=lambda t, w, R: 0 * w)

    t = np.linspace(0, trusted_time(solve, 130), 200)
    truth = rb.solve(BODY, [-product, 1, 0], t).omega @ rb.rotation([0, 0, product])
    assert_allclose(solve(t).omega, truth, rtol=0, atol=1e-6)


@pytest.mark.parametrize(("turn", "end"), [([0.4, 0, 0.7], 140), ([0, 0, 0], 190)])
def test_a_faint_orbit_is_nudge_enough(turn, end):
    def omega(*others):
        t, torques = np.linspace(0, end, 50), [rb.GravityGradient(1e-9), *others]
        return rb.solve(BODY, [0, 1, 0], t, rb.rotation(turn), torques).omega

    in_orbit_axes, in_space_axes = omega(), omega(rb.SpaceTorque([0, 0, 1e-80]))
    assert in_space_axes[:, 1].min() < -0.9
    assert_allclose(in_orbit_axes, in_space_axes, rtol=0, atol=1e-6)
    assert_allclose(in_orbit_axes, omega(lambda t, w, R: 0 * w), rtol=0, atol=1e-6)


@pytest.mark.parametrize(("e", "end"), [(0.2, 100), (0.9, 45)])
def test_a_tiny_tilt_feels_a_brief_periapsis(e, end):
    orbit, tilt = rb.GravityGradient(1, e), np.eye(3) + rb.hat([1e-20, 0, 0])
    start = rb.Body.from_moments([3.2, 3.2, 2.4]), [0, 0, 0.3], [end], tilt
    short_legs = [rb.Burn(orbit, k / 8, (k + 1) / 8) for k in range(8 * end)]
    truth = rb.solve(*start, short_legs, allow_sensitive=True).attitude[0]
    assert truth[2, 2] < 0.95
    assert_allclose(rb.solve(*start, orbit).attitude[0], truth, rtol=0, atol=1e-8)


@pytest.mark.parametrize(("a", "b"), [(0.18, 0.28), (-0.09, -0.22), (0.09, 0.04), (0.1, 0.2)])
def test_a_spin_kept_to_three_of_four_dimensions_stays_there_or_is_refused(a, b):
    dyadic = [[3, 0, a, 0], [0, 2, 0, 0], [a, 0, 4, b], [0, 0, b, 1]]
    try:
        R = rb.solve(rb.Body.from_dyadic(dyadic), rb.plane_spin(4, 0, 3), [190]).attitude[0]
    except ValueError as refusal:
        assert "allow_sensitive" in str(refusal)
    else:
        assert_allclose(R[1], [0, 1, 0, 0], atol=1e-6)


@given(seeds, st.floats(-12.5, -3))
def test_a_tiny_nudge_in_tilted_axes_is_right_or_refused(seed, exponent):
    turn, spin = rb.rotation(np.random.default_rng(seed).normal(size=3)), [10**exponent, 1, 0]
    body = rb.Body.from_inertia_tensor(turn * [1, 2, 3] @ turn.T)
    flips = rb.flip_times(FLAT, spin, 200)
    try:
        assert_allclose(rb.flip_times(body, turn @ spin, 200), flips, rtol=1e-6)
        motion = rb.solve(body, turn @ spin, flips, turn.T)
    except ValueError as refusal:
        assert exponent < -7 and re.search("allow_sensitive|principal axes", str(refusal))
    else:
        assert_allclose(motion.attitude @ turn, rb.solve(FLAT, spin, flips).attitude, atol=1e-6)


@settings(max_examples=25)
@given(seeds, st.sampled_from([1, -1]))
def test_a_top_that_repeats_agrees_with_one_that_is_stepped_on(seed, sense):
    random = np.random.default_rng(seed)
    axes = rb.rotation(random.normal(size=3))
    body = rb.Body.cylinder(*random.uniform(0.5, 2, 2)).placed(attitude=axes)
    gravity = rb.Gravity(random.uniform(-1, 1) * axes[:, 2], random.uniform(1, 9))
    start = random.normal(size=3) * 2, np.sort(sense * random.uniform(0, 20, 30)), axes @ axes
    repeated = rb.solve(body, *start, gravity)
    stepped = rb.solve(body, *start, [gravity, rb.Drag(1e-60)])
    assert_allclose(repeated.attitude, stepped.attitude, atol=1e-10)
    assert_allclose(repeated.omega, stepped.omega, atol=1e-10)


def test_a_top_precesses_steadily_for_longer_than_could_be_stepped():
    top, tilt, rate = rb.Body.from_moments([1, 1, 1.5]), rb.rotation([0.5, 0, 0]), 0.25
    spin = (2 * rate**2 * np.cos(0.5) + 3) / (1.5 * rate)  # Mgℓ = φ̇ (I₃ω₃ − I₁φ̇ cos θ)
    omega0 = [0, rate * np.sin(0.5), spin]
    motion = rb.solve(top, omega0, [2e5], tilt, rb.Gravity([0, 0, -1], 3))
    assert_allclose(
        motion.attitude[0, :, 2], rb.rotation([0, 0, rate], 2e5) @ tilt[:, 2], atol=1e-8
    )


def test_a_motion_stays_as_solved_when_its_function_changes():
    c = 0.1
    t = np.linspace(-2, 20, 12)
    motion = rb.solve(
        BODY, [1, 1, 1], t, torque=[lambda t, w, R: -c * w, rb.Burn(rb.Drag(1), 3, 4)]
    )
    truth = rb.solve(BODY, [1, 1, 1], t, torque=[rb.Drag(c), rb.Burn(rb.Drag(1), 3, 4)])
    assert_allclose(motion.at([25]).attitude, truth.at([25]).attitude, atol=1e-10)
    c = 5.0
    between = np.linspace(-1.9, 19.3, 77)
    assert_allclose(motion.at(between).attitude, truth.at(between).attitude, atol=1e-10)
    assert_allclose(motion.at([1]).at([20]).attitude[0], motion.attitude[-1], atol=1e-14)
    assert len(rb.motion_scene(motion).t) > 100
    with pytest.raises(ValueError, match="no longer gives the motion"):
        motion.at([25])


def test_a_function_may_insist_that_the_attitude_is_a_rotation():
    def in_space(t, omega, R):
        return -0.01 * BODY.placed(attitude=R).inertia_tensor @ (R @ omega) @ R

    motion = rb.solve(BODY, [1, 1, 1], [20], torque=in_space)
    assert_allclose(motion.momentum_space[0], np.exp(-0.2) * np.array([2, 3, 4]), rtol=1e-10)


def test_a_function_may_take_the_arccosine_of_an_upright_body():
    motion = rb.solve(BODY, [0, 0, 1], [5], torque=lambda t, w, R: [0, 0, 4 - math.acos(R[2, 2])])
    assert_allclose(motion.omega[0], [0, 0, 6], atol=1e-10)


def test_a_function_that_has_yet_to_act_is_met_at_later_times():
    motion = rb.solve(BODY, [0, 0, 1], [0, 1], torque=rb.Burn(lambda t, w, R: [0, 0, 4], 2, 9))
    assert [motion.at([t]).omega[0, 2] for t in (3, 6, 4)] == pytest.approx([2, 5, 3])


RESULTS = {
    "free": lambda: rb.solve(BODY, [1, 1, 1], [0, 3]),
    "4-D": lambda: STEPPED_FLIPS["four dimensions"]([1, 1, 1], [0, 3]),
    "damped": lambda: rb.solve_damped(BODY, [1, 1, 1], [0, 3], 1, 1),
    "rolling": lambda: rb.roll(rb.Body.ellipsoid([3, 2, 1]), [0.1, 0.2, 1], [0, 3]),
    "orbiting": lambda: rb.solve(BODY, [1, 1, 1], [0, 3], torque=rb.GravityGradient(1)),
    "functions": lambda: rb.solve(
        BODY,
        [1, 1, 1],
        [0, 3],
        torque=rb.Burn(lambda t, w, R: -w, 1, 2) + rb.Gravity([0, 0, 1]),
        wheels=rb.Wheels([0, 0, 1], lambda t, w, R, h: w),
    ),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_results_pickle(kind):
    motion = RESULTS[kind]()
    for stored in (pickle.loads(pickle.dumps(motion)), copy.deepcopy(motion)):
        assert repr(stored) == repr(motion)
        assert_allclose(stored.energy, motion.energy, rtol=0)
        assert_allclose(stored.at([1.5]).attitude, motion.at([1.5]).attitude, rtol=0)

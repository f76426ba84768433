"""Summed torques, pivots, burns, orbits and wheels, against closed forms and invariants."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import simpson, solve_ivp
from scipy.optimize import brentq
from scipy.special import ellipk

import rbcourse as rb

BODY = rb.Body.from_moments([2, 3, 4])
TILT = rb.rotation([0.3, -0.7, 1.1])
T = np.linspace(0, 10, 21)


def assert_same(one, other, tolerance=1e-10):
    assert_allclose(one.attitude, other.attitude, rtol=0, atol=tolerance)
    assert_allclose(one.omega, other.omega, rtol=0, atol=tolerance * np.abs(other.omega).max())


@pytest.mark.parametrize(
    "nothing",
    [
        {"torque": rb.BodyTorque([0, 0, 0])},
        {"torque": [rb.SpaceTorque([0, 0, 0]), rb.Drag(0), rb.GravityGradient(0)]},
        {"torque": rb.Gravity([0, 0, 0])},
        {"torque": []},
        {"torque": rb.Burn(rb.BodyTorque([1, 0, 0]), 500, 501)},
        {"torque": rb.Burn(rb.Drag(0), 50, 51)},
        {"wheels": rb.Wheels([0, 0, 0])},
    ],
)
def test_what_does_nothing_leaves_the_flips_exact(nothing):
    body = rb.Body.from_moments([1, 2, 3])
    flips = rb.flip_times(body, [1e-8, 1, 0], 200)
    assert_allclose(flips, [34.3, 102.9, 171.5], atol=0.15)
    assert np.abs(rb.solve(body, [1e-8, 1, 0], flips, **nothing).omega[:, 1]).max() < 1e-12


def test_a_list_a_sum_and_a_function_agree():
    push, drag = rb.BodyTorque([0.1, 0, 0.2]), rb.Drag([0.1, 0.2, 0.3])

    def both(t, omega, R):
        return [0.1, 0, 0.2] - omega * [0.1, 0.2, 0.3]

    listed = rb.solve(BODY, [1, 1, 1], T, TILT, [push, drag])
    for torque in (push + drag, sum([push, drag]), both, (lambda t, w, R: push.vector) + drag):
        assert_same(rb.solve(BODY, [1, 1, 1], T, TILT, torque), listed)
    assert_same(rb.solve(BODY, [1, 1, 1], T, TILT, listed.torque), listed)


def test_drag_on_each_axis_of_a_sphere_and_its_heat():
    sphere, t = rb.Body.from_moments([2, 2, 2]), np.linspace(0, 10, 4001)
    motion = rb.solve(sphere, [1, 2, 2], t, torque=rb.Drag([0.2, 0.4, 1]))
    assert_allclose(motion.omega, np.exp(-np.outer(t, [0.1, 0.2, 0.5])) * [1, 2, 2], atol=1e-13)
    heat = simpson(motion.omega**2 @ [0.2, 0.4, 1], x=t)
    assert motion.energy[0] - motion.energy[-1] == pytest.approx(heat, rel=1e-10)


def test_gravity_as_a_function_turns_about_its_pivot():
    top, t = rb.Body.top(), np.linspace(0, 0.3, 31)
    start, pivot = ([0, 0, 100], t, rb.rotation([0.5, 0, 0])), -top.centre

    def weight(t, omega, R):
        return top.mass * 9.81 * np.cross(pivot, R[2])

    built_in = rb.solve(top, *start, [rb.Gravity(pivot), rb.Drag(1e-5)])
    function = rb.solve(top, *start, [weight, rb.Drag(1e-5)], pivot=pivot)
    assert_same(function, built_in)
    assert_allclose(function.momentum_body, function.omega @ top.inertia_tensor_about(pivot))
    assert_allclose(function.position, function.attitude @ top.centre)


def test_a_pivot_in_four_dimensions_shifts_the_dyadic():
    box, pivot = rb.Body.box([1, 2, 3, 4]), [0.3, 0, -0.2, 0.1]
    spin = rb.plane_spin(4, 0, 1) + rb.plane_spin(4, 1, 3, 0.4)
    held = rb.solve(box, spin, T, pivot=pivot)
    shifted = rb.solve(rb.Body.from_dyadic(box.dyadic_about(pivot)), spin, T)
    assert_allclose(held.attitude, shifted.attitude, atol=1e-13)
    assert_allclose(held.momentum_space - held.momentum_space[0], 0, atol=1e-12)


@pytest.mark.parametrize("length", [2.0**-30, 0.25, 1024])
@pytest.mark.parametrize("sense", [1, -1])
def test_a_burn_is_exact_at_any_length(length, sense):
    start, end = sorted([sense * 1024, sense * (1024 + length)])
    burn = rb.Burn(rb.BodyTorque([0, 0, 0.04 / length]), start, end)
    motion = rb.solve(BODY, [0, 0, 0.03], [sense * 5400], torque=burn)
    assert_allclose(motion.omega, [[0, 0, 0.03 + sense * 0.01]], rtol=1e-13)
    angle = sense * 5400 * 0.03 + 0.01 * (5400 - 1024 - length / 2)
    assert_allclose(motion.attitude[0], rb.rotation([0, 0, angle]), atol=1e-11)


def test_burns_overlap_nest_and_hold_functions():
    torque = [
        rb.Burn(rb.SpaceTorque([1, 0, 0]), -1, 2),
        rb.Burn([rb.Burn(rb.SpaceTorque([0, 1, 0]), 0, 3), lambda t, w, R: R[2] * t], 1, np.inf),
    ]
    motion = rb.solve(BODY, [1, 1, 1], [-4, 0, 1, 2.5, 5], torque=torque)
    gained = [[-1, 0, 0], [0, 0, 0], [1, 0, 0], [2, 1.5, 2.625], [2, 2, 12]]
    assert_allclose(motion.momentum_space - [2, 3, 4], gained, atol=1e-10)


@pytest.mark.parametrize(
    "is_on",
    [
        lambda t: 1000 <= t <= 1002,
        lambda t: 1000 <= t < 1000.25,
        lambda t: 999.75 < t <= 1000,
        lambda t: abs(t - 1000) < 2.0**-12,
    ],
)
@pytest.mark.parametrize("gravity", [0, 1e-5])
def test_a_function_s_burn_that_holds_a_sample_is_felt(is_on, gravity):
    fine = 999 + (np.arange(2**15) + 0.5) / 2**13
    length = sum(map(is_on, fine)) / 2**13
    torque = [lambda t, w, R: [0, 0, 0.02 * is_on(t)], rb.Gravity([0, 0, 1], gravity)]
    motion = rb.solve(BODY, [0, 0, 0.01], np.arange(5401), torque=torque)
    assert motion.omega[-1, 2] == pytest.approx(0.01 + 0.005 * length, rel=1e-9)


@pytest.mark.parametrize("end", [25.5, 28, 30, 69, 104])
def test_a_sharp_kick_does_not_make_a_run_too_long(end):
    start, kick, t = end - 2**-14, np.array([0, 0, 1e4]), [end, end + 1]
    function = rb.solve(BODY, [1, 1, 1], t, torque=lambda t, w, R: kick * (start <= t <= end))
    burn = rb.solve(BODY, [1, 1, 1], t, torque=rb.Burn(rb.BodyTorque(kick), start, end))
    assert_allclose(function.omega, burn.omega, rtol=0, atol=1e-9)


def test_a_train_of_pulses():
    def pulses(t, omega, R):
        return 50 * R[0] * (t % 1 < 0.125) * (-1) ** int(t)

    motion = rb.solve(BODY, [0.1, 0.2, 0.3], [20.5], torque=pulses)
    assert_allclose(motion.momentum_space, [[0.2 + 6.25, 0.6, 1.2]], atol=1e-9)


def test_a_function_is_asked_only_about_the_run_and_may_spoil_its_arguments():
    asked = []

    def drag(t, omega, R):
        asked.append(t)
        omega *= -0.1
        R[:] = 0
        return omega[:, None]

    motion = rb.solve(BODY, [1, 1, 1], T, torque=drag)
    assert_same(motion, rb.solve(BODY, [1, 1, 1], T, torque=rb.Drag(0.1)))
    assert (min(asked), max(asked)) == (0, 10)


def test_a_stiff_feedback():
    motion = rb.solve(BODY, [0, 0, 1], [0, 50, 100], torque=lambda t, w, R: 1e5 * ([0, 0, 2] - w))
    assert_allclose(motion.attitude[-1], rb.rotation([0, 0, 200 - 4e-5]), atol=1e-9)


def test_pitch_libration_has_the_classical_frequency():
    n, amplitude, (A, B, C) = 0.001, 0.3, (2, 3, 4)
    frequency = n * np.sqrt(3 * (B - A) / C)
    period = 4 * ellipk(np.sin(amplitude) ** 2) / frequency  # 2θ swings as a pendulum does
    t = period * np.array([0.25, 0.5, 10])
    motion = rb.solve(BODY, [0, 0, n], t, rb.rotation([0, 0, amplitude]), rb.GravityGradient(n))
    assert_allclose(motion.attitude, rb.rotation([0, 0, 1], n * t + [0, -0.3, 0.3]), atol=1e-10)


def test_a_circular_orbit_keeps_jacobi_s_integral():
    motion = rb.solve(BODY, [0.2, -0.1, 0.9], T, TILT, rb.GravityGradient(0.7))
    assert np.ptp(motion.energy) > 0.01
    assert np.ptp(motion.energy - 0.7 * motion.momentum_space[:, 2]) < 1e-12


@pytest.mark.parametrize("e", [1e-9, 0.1, 0.3, 0.31, 0.9])
def test_an_eccentric_orbit_against_newton_s_own(e):
    """The orbit is stepped too, so Kepler's equation is never used."""

    def rates(_, y):
        r, v, omega, R = y[:3], y[3:6], y[6:9], y[9:].reshape(3, 3)
        I, distance = BODY.inertia_tensor, np.linalg.norm(r)
        torque = 3 * np.cross(r @ R, I @ (r @ R)) / distance**5
        spin = np.linalg.solve(I, np.cross(I @ omega, omega) + torque)
        return np.r_[v, -r / distance**3, spin, (R @ rb.hat(omega)).ravel()]

    start = np.r_[1 - e, 0, 0, 0, np.sqrt((1 + e) / (1 - e)), 0, 0.1, 0.2, 1, TILT.ravel()]
    truth = solve_ivp(rates, (0, 4), start, "DOP853", rtol=3e-14, atol=1e-15).y[9:, -1]
    motion = rb.solve(BODY, [0.1, 0.2, 1], [4], TILT, rb.GravityGradient(1, e))
    assert_allclose(motion.attitude.ravel(), truth, atol=1e-10)


@pytest.mark.parametrize("e", [0, 0.25])
def test_an_orbit_is_met_part_way_round_with_wheels_and_steady_torques(e):
    torques = [rb.Burn(rb.GravityGradient(0.8, e), -3, np.inf), rb.Burn(rb.Drag(0.1), -1, 4.5)]
    start, wheels = (BODY, [0.3, 0, 1], [-5, -2, 1, 9], TILT), rb.Wheels([0, 1, 0], [0.1, 0, 0])
    in_space_axes = rb.solve(*start, [*torques, lambda t, w, R: [0, 0.02, 0]], wheels=wheels)
    motion = rb.solve(*start, [*torques, rb.BodyTorque([0, 0.02, 0])], wheels=wheels)
    assert_same(motion, in_space_axes)


def test_an_orbit_beside_other_torques():
    orbit, push = rb.GravityGradient(0.5), rb.SpaceTorque([0.1, 0, 0])
    built_in = rb.solve(BODY, [1, 0, 1], T, TILT, [rb.Burn(orbit, 1, 7), push])
    function = rb.solve(BODY, [1, 0, 1], T, TILT, [rb.Burn(orbit, 1, 7), lambda t, w, R: R[0] / 10])
    assert_same(built_in, function)


def test_wheels_at_constant_speed_keep_energy_and_momentum():
    motion = rb.solve(BODY, [0.3, 0.8, -0.2], T, TILT, wheels=rb.Wheels([0.1, 1.6, 0]))
    assert_allclose(motion.momentum_space - TILT @ [0.7, 4, -0.8], 0, atol=1e-12)
    assert_allclose(motion.energy, 1.13, rtol=1e-12)
    assert_allclose(motion.wheel_momentum - [0.1, 1.6, 0], 0, atol=1e-15)
    assert np.ptp(motion.omega[:, 0]) > 0.1


@pytest.mark.parametrize("motor", [[0, 0, 0.08], lambda t, w, R, h: [0, 0, 0.08]])
def test_a_motor_turns_the_body_the_other_way(motor):
    motion = rb.solve(BODY, [0, 0, 0], T, wheels=rb.Wheels([0, 0, 0], motor))
    assert_allclose(motion.attitude, rb.rotation([0, 0, -0.01], T**2), atol=1e-11)
    assert_allclose(motion.wheel_momentum[:, 2], 0.08 * T, atol=1e-12)
    assert_allclose(motion.momentum_body, 0, atol=1e-12)


@pytest.mark.parametrize("g", [9.81, 1e-3])
def test_the_conical_pendulum_of_an_ideal_rod(g):
    rod, tilt = rb.Body.box([0, 0, 2]), rb.rotation([0.6, 0, 0])
    rate = np.sqrt(3 * g / (2 * 2 * np.cos(0.6)))
    motion = rb.solve(rod, rate * tilt[2], T, tilt, rb.Gravity([0, 0, 1], g))
    assert_allclose(motion.attitude, rb.rotation([0, 0, rate], T) @ tilt, atol=1e-11)


def test_a_dumbbell_in_orbit_librates_at_root_three():
    dumbbell = rb.Body.from_points([[1, 0, 0], [-1, 0, 0]], [1, 1])

    def pitch(t):
        tilt = rb.rotation([0, 0, 1e-5])
        R = rb.solve(dumbbell, [0, 0, 1], [t], tilt, rb.GravityGradient(1)).attitude[0]
        return (rb.rotation([0, 0, -t]) @ R)[1, 0]

    assert brentq(pitch, 0.5, 1.5) == pytest.approx(np.pi / 2 / np.sqrt(3), rel=1e-8)


ROD = rb.Body.box([1, 0, 0])


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("one pivot", lambda: rb.Gravity([0, 0, 1]) + rb.Gravity([0, 1, 0])),
        ("one pivot", lambda: rb.solve(BODY, [1, 0, 0], T, None, rb.Gravity([0, 0, 1]), [1, 0, 0])),
        ("not held", lambda: rb.solve(BODY, [1, 0, 0], T, None, rb.GravityGradient(1), [1, 0, 0])),
        ("negative", lambda: rb.Drag(-1)),
        ("3 components", lambda: rb.Drag([1, 2])),
        ("before it starts", lambda: rb.Burn(rb.Drag(1), 2, 1)),
        ("which frame", lambda: rb.Burn([0, 0, 1], 1, 2)),
        ("which frame", lambda: rb.solve(BODY, [1, 0, 0], T, torque=rb.Drag)),
        ("eccentricity < 1", lambda: rb.GravityGradient(1, 1)),
        ("rb.Wheels", lambda: rb.solve(BODY, [1, 0, 0], T, wheels=[0, 0, 1])),
        ("t, omega, attitude, h", lambda: rb.Wheels([0, 0, 1], lambda t, w, R: w)),
        ("t, omega, attitude", lambda: rb.solve(BODY, [1, 0, 0], T, torque=lambda t: [0, 0, 1])),
        (
            "3 comp",
            lambda: rb.solve(BODY, [1, 0, 0], [9], torque=lambda t, w, R: 1 if t > 4 else w),
        ),
        (
            "finite",
            lambda: rb.solve(BODY, [1, 0, 0], [9], torque=lambda t, w, R: w + (t > 4 and np.nan)),
        ),
        ("rod", lambda: rb.solve(ROD, [0, 1, 0], T, torque=rb.BodyTorque([1, 0, 0]))),
    ],
)
def test_refusals(cause, call):
    with pytest.raises(ValueError, match=cause):
        call()

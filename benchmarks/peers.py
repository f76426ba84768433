"""The same motions by general-purpose integrators, each given its leanest right-hand side."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

TOLERANCE = 1e-12


class Problem(NamedTuple):
    """The state is the spin (its first `spins` entries) and then R, row by row."""

    rates: Callable  # takes an array of numbers or of heyoka's symbols
    start: np.ndarray
    t: np.ndarray
    spins: int


def euler_rates(k1, k2, k3, p1=None, p2=None):
    """Euler's and Poisson's equations on plain floats, which beat arrays at this size."""

    def rates(state):
        x, y, z, a, b, c, d, e, f, g, h, i = state.tolist()
        dx, dy = k1 * y * z, k2 * z * x
        if p1 is not None:
            dx, dy = dx + p1 * h, dy - p2 * g
        return [
            dx, dy, k3 * x * y,
            b * z - c * y, c * x - a * z, a * y - b * x,
            e * z - f * y, f * x - d * z, d * y - e * x,
            h * z - i * y, i * x - g * z, g * y - h * x,
        ]  # fmt: skip

    return rates


def coupling(I1, I2, I3):
    return (I2 - I3) / I1, (I3 - I1) / I2, (I1 - I2) / I3


def free_3d(moments):
    return euler_rates(*coupling(*map(float, moments)))


def heavy(moments, weight_times_arm):
    I1, I2, I3 = map(float, moments)
    return euler_rates(*coupling(I1, I2, I3), weight_times_arm / I1, weight_times_arm / I2)


def with_drag(moments, c):
    c1, c2, c3 = (c / float(moment) for moment in moments)
    k1, k2, k3 = coupling(*map(float, moments))

    def rates(state):
        x, y, z, a, b, c, d, e, f, g, h, i = state.tolist()
        return [
            k1 * y * z - c1 * x, k2 * z * x - c2 * y, k3 * x * y - c3 * z,
            b * z - c * y, c * x - a * z, a * y - b * x,
            e * z - f * y, f * x - d * z, d * y - e * x,
            h * z - i * y, i * x - g * z, g * y - h * x,
        ]  # fmt: skip

    return rates


def with_wheels(moments, momentum):
    (k1, k2, k3), (h1, h2, h3) = coupling(*map(float, moments)), map(float, momentum)
    j1, j2, j3 = (1 / float(moment) for moment in moments)

    def rates(state):
        x, y, z, a, b, c, d, e, f, g, h, i = state.tolist()
        return [
            k1 * y * z + j1 * (h2 * z - h3 * y),
            k2 * z * x + j2 * (h3 * x - h1 * z),
            k3 * x * y + j3 * (h1 * y - h2 * x),
            b * z - c * y, c * x - a * z, a * y - b * x,
            e * z - f * y, f * x - d * z, d * y - e * x,
            h * z - i * y, i * x - g * z, g * y - h * x,
        ]  # fmt: skip

    return rates


def in_orbit(moments, n):
    """The last two entries of the state are the direction of the body from the planet."""
    (k1, k2, k3), pull = coupling(*map(float, moments)), 3 * n * n

    def rates(state):
        x, y, z, a, b, c, d, e, f, g, h, i, cos, sin = state.tolist()
        u, v, w = cos * a + sin * d, cos * b + sin * e, cos * c + sin * f
        return [
            k1 * (y * z - pull * v * w), k2 * (z * x - pull * w * u), k3 * (x * y - pull * u * v),
            b * z - c * y, c * x - a * z, a * y - b * x,
            e * z - f * y, f * x - d * z, d * y - e * x,
            h * z - i * y, i * x - g * z, g * y - h * x,
            -n * sin, n * cos,
        ]  # fmt: skip

    return rates


def in_ellipse(moments, n, eccentricity):
    """Likewise, with the body's distance found from its direction."""
    k1, k2, k3 = coupling(*map(float, moments))
    latus = 1 - eccentricity**2
    strength, sweep = 3 * n * n / latus**3, n / latus**1.5

    def rates(state):
        x, y, z, a, b, c, d, e, f, g, h, i, cos, sin = state.tolist()
        u, v, w = cos * a + sin * d, cos * b + sin * e, cos * c + sin * f
        near = 1 + eccentricity * cos
        pull, turning = strength * near * near * near, sweep * near * near
        return [
            k1 * (y * z - pull * v * w), k2 * (z * x - pull * w * u), k3 * (x * y - pull * u * v),
            b * z - c * y, c * x - a * z, a * y - b * x,
            e * z - f * y, f * x - d * z, d * y - e * x,
            h * z - i * y, i * x - g * z, g * y - h * x,
            -turning * sin, turning * cos,
        ]  # fmt: skip

    return rates


def free_nd(spreads):
    n = len(spreads)
    factor = np.subtract.outer(spreads, spreads) / np.add.outer(spreads, spreads)
    factor = np.vstack([factor, np.ones((n, n))])

    def rates(state):
        stack = state.reshape(2 * n, n)
        return (factor * stack.dot(stack[:n])).ravel()

    return rates


FLIP = Problem(free_3d([1, 2, 3]), np.r_[0.01, 1, 0, np.eye(3).ravel()], np.arange(51.0), 3)


def lsoda(problem):
    from scipy.integrate import odeint

    rates, start, t, _ = problem
    return lambda: odeint(
        lambda state, _: rates(state), start, t, rtol=TOLERANCE, atol=TOLERANCE, mxstep=10**6
    )


def dop853(problem):
    from scipy.integrate import solve_ivp

    rates, start, t, _ = problem
    options = {"method": "DOP853", "t_eval": t, "rtol": TOLERANCE, "atol": TOLERANCE}
    return lambda: solve_ivp(lambda _, state: rates(state), t[[0, -1]], start, **options).y.T


def _heyoka_system(rates, size, spins):
    """The equations, the entries of the state that they step, and a map back to the whole state.

    Of a skew matrix only the upper triangle is stepped.
    """
    import heyoka

    heyoka.llvm_state.set_diskcache_enabled(False)
    state = np.array(heyoka.make_vars(*(f"y{k}" for k in range(size))))
    kept, expand = np.arange(size), np.eye(size)
    if spins > 3:
        n = round(spins**0.5)
        i, j = np.triu_indices(n, 1)
        state[j * n + i] = -state[i * n + j]
        state[: spins : n + 1] = heyoka.expression(0.0)
        expand[i * n + j, j * n + i] = -1
        kept = np.r_[i * n + j, spins:size]
    derivatives = rates(state)
    return [(state[k], derivatives[k]) for k in kept], kept, expand[kept]


def heyoka_grid(problem, **options):
    import heyoka

    rates, start, t, spins = problem
    system, kept, expand = _heyoka_system(rates, len(start), spins)
    options = options or {"tol": TOLERANCE, "compact_mode": spins > 16}
    stepper = heyoka.taylor_adaptive(system, start[kept], **options)

    def run():
        stepper.time, stepper.state[:] = t[0], start[kept]
        states = stepper.propagate_grid(t)[-1]
        return states if spins == 3 else states @ expand

    return run


def extended(problem):
    start, t = problem.start.astype(np.longdouble), problem.t.astype(np.longdouble)
    run = heyoka_grid(problem._replace(start=start, t=t), fp_type=np.longdouble, compact_mode=True)
    return run().astype(float)


def heyoka_batch(moments, omega0, end, precise=False):
    """Several bodies at a time in the processor's vector registers; if `precise`, one by one."""
    import heyoka

    system, _, _ = _heyoka_system(euler_rates(*(heyoka.par[k] for k in range(3))), 12, 3)
    kind = np.longdouble if precise else float
    starts = np.c_[omega0, np.tile(np.eye(3).ravel(), (len(omega0), 1))].T.astype(kind)
    parameters = np.array(coupling(*moments.T.astype(kind)))
    if precise:
        stepper = heyoka.taylor_adaptive(system, starts[:, 0].copy(), fp_type=kind)
        batches = range(len(omega0))
    else:
        width = heyoka.recommended_simd_size()
        stepper = heyoka.taylor_adaptive_batch(system, starts[:, :width].copy(), tol=TOLERANCE)
        batches = [slice(k, k + width) for k in range(0, len(omega0), width)]

    def run():
        ends = np.empty(starts.shape)
        for batch in batches:
            if precise:
                stepper.time = kind(0)
            else:
                stepper.set_time(0.0)
            stepper.state[:], stepper.pars[:] = starts[:, batch], parameters[:, batch]
            stepper.propagate_until(kind(end))
            ends[:, batch] = stepper.state
        return ends.T

    return run

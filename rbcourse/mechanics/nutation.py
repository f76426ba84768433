"""The symmetric heavy top repeats itself, so only one nutation need be stepped.

After each period T the motion is the same but for two turns, about the vertical and about the
top's own axis: R(t + T) = Rz(Δφ) R(t) R₃(Δψ). T is an elliptic integral. Δφ and Δψ are read off
the stepped period, which also shows how well the motion does repeat.
"""

import numpy as np

from ..inputs import Array
from ..numerics import taylor
from ..numerics.elliptic import mean
from ..numerics.flow import CAREFUL, TRUSTED, Flow
from ..numerics.marching import Scaled, march
from ..numerics.recurrences import Recurrence
from ..numerics.theta import cos_and_sin
from .exact.free import Exact
from .layout import Layout
from .rotations import cross, hat, turn, turned_about_z
from .system import System

# Near an unstable sleep T is ill-conditioned, and the period closes worse than this: step on.
CLOSES = 3e-13
ERROR_PER_RADIAN = 2e-15


def repeat(
    system: System, series: Recurrence, flow: Flow, layout: Layout, t: Array
) -> Exact | None:
    """The motion at the times t, if it is a symmetric top's and they span several nutations."""
    top = system.as_heavy_top()
    if top is None or len(layout.shapes) > 2:  # or it has wheels
        return None
    omega0, R0 = layout.split(flow.start)
    I1, I3, Mgl, e3 = top
    period = np.copysign(nutation_period(I1, I3, Mgl, e3, omega0, R0[2]), t[-1])
    if not 2 * abs(period) < abs(t[-1]):
        return None

    laps, within = np.divmod(np.append(t, period), period)
    within[-1] = period
    order = np.abs(within).argsort()
    rows = np.empty((len(order), len(flow.start)))
    once = Scaled(flow._replace(end=period, twin=None, effort=CAREFUL))
    rows[order] = march(taylor.stepper(series), once, within[order]).states
    omega, R = layout.split(rows)

    # Seen from the body, the parts of ω and of "up" that lie across the axis have turned by −Δψ.
    across = hat(e3)
    before = np.array([omega0 / flow.speed, R0[2]]) @ across
    after = np.array([omega[-1] / flow.speed, R[-1, 2]]) @ across
    psi = np.arctan2(np.vdot(before @ across, after), np.vdot(before, after))
    about_axis = turn(e3, psi)
    about_up = R[-1] @ about_axis.T @ R0.T
    phi = np.arctan2(about_up[1, 0], about_up[0, 0])
    miss = np.abs(before @ about_axis - after).max()
    if not miss < CLOSES * np.abs(before).max():
        return None

    # R₃(Δψ) turns ω and each row of R alike, by Rodrigues' formula.
    vectors = rows[:-1].T.copy().reshape(4, 3, -1)
    (cos, sin), sideways = cos_and_sin(laps[:-1] * psi), across.T @ vectors
    vectors += sin * sideways + (1 - cos) * (across.T @ sideways)
    state = vectors[0].T, turned_about_z(vectors[1:].transpose(2, 0, 1), laps[:-1] * phi)
    error = 10 * miss / np.abs(before).max() + ERROR_PER_RADIAN * flow.speed * abs(period)
    return Exact(state, TRUSTED / error * abs(period))


def nutation_period(I1: float, I3: float, Mgl: float, e3: Array, omega: Array, up: Array) -> float:
    """With u = cos θ, u̇² = (α − βu)(1 − u²) − (b − au)², and u swings between its lower roots."""
    spin, u0, sideways = omega @ e3, up @ e3, cross(e3, omega)
    a, beta = I3 / I1 * spin, 2 * Mgl / I1
    b = a * u0 + sideways @ cross(e3, up)
    alpha = sideways @ sideways + beta * u0
    cubic = [beta, -alpha - a * a, 2 * a * b - beta, alpha - b * b]
    u1, u2, u3 = np.sort(np.roots(np.array(cubic)).real)
    if not u3 > u2:
        return np.inf
    return float(2 * np.pi / mean(np.sqrt(beta * (u3 - u1)), np.sqrt(beta * (u3 - u2))))

"""Axes that go round with an orbit. In these its torque is quadratic, and quick to step.

The x axis points away from the planet. Only R's first two rows are stepped: the torque needs no
other, and the third is their cross product.
"""

from math import sqrt
from typing import Any

import numpy as np

from ..inputs import Array
from ..numerics.theta import cos_and_sin
from .orbits import GravityGradient
from .rotations import cross, turned_about_z
from .system import State, System

ABOUT_Z = np.array([[0.0, -1], [1, 0]])
# In a longer ellipse the rows shrink so much that their errors would hide from the twin.
MOST_ECCENTRIC = 0.3


def in_orbit_axes(system: System) -> System:
    """The system in its orbit's axes, if it has one orbit, and any other torque is steady."""
    match [part for part in system.torque.parts if not part.is_steady_in_orbit]:
        case [GravityGradient() as orbit] if orbit.eccentricity <= MOST_ECCENTRIC:
            return (InEllipticOrbit if orbit.eccentricity else InCircularOrbit)(system, orbit)
    return system


class InCircularOrbit(System):
    """A circular orbit stands still in these axes, so the rates are those of time 0."""

    def __init__(self, system: System, orbit: GravityGradient) -> None:
        self.system, self.body, self.orbit = system, system.body, orbit

    @property
    def round_off(self) -> float:
        return self.system.round_off

    def sizes(self, speed: float, state: State) -> tuple[float, ...]:
        return self.system.sizes(speed, state)

    def rates(self, t: Any, omega: Array, rows: Array, *rest: Array) -> State:
        omega_rate, rows_rate, *rest_rates = self.system.rates(0.0, omega, rows, *rest)
        return omega_rate, rows_rate - self.orbit.rate * ABOUT_Z @ rows, *rest_rates

    def into_own_axes(self, t: Any, state: State) -> State:
        omega, R, *rest = state
        return omega, turned_about_z(R, -self.orbit.rate * t)[:2], *rest

    def out_of_own_axes(self, t: Any, state: State) -> State:
        omega, rows, *rest = state
        return omega, _attitude(rows, self.orbit.rate * t), *rest


class InEllipticOrbit(InCircularOrbit):
    """The torque goes as R²/r³. So rows that shrink as r^(−3/2) feel that of time 0, at periapsis.

    The state gains the orbit's own rates: p = θ̇, s = ṙ/r and σ = √(GM/r³).
    """

    def sizes(self, speed: float, state: State) -> tuple[float, ...]:
        spin, rows, *rest = self.system.sizes(speed, state)
        return spin, rows, self.orbit.rate, *rest

    def rates(self, t: Any, omega: Array, rows: Array, *rest: Array) -> State:
        """r²θ̇ is constant, and r̈ = rθ̇² − GM/r²."""
        p, s, sigma = np.moveaxis(rest[0], -1, 0)
        kepler = np.stack([-2 * s * p, p * p - sigma * sigma - s * s, -1.5 * s * sigma], axis=-1)
        omega_rate, rows_rate, *rest_rates = self.system.rates(0.0, omega, rows, *rest[1:])
        carried = p[..., None, None] * (ABOUT_Z @ rows) + 1.5 * s[..., None, None] * rows
        return omega_rate, rows_rate - carried, kepler, *rest_rates

    def into_own_axes(self, t: Any, state: State) -> State:
        (omega, R, *rest), n, e = state, self.orbit.rate, self.orbit.eccentricity
        (r, theta, scale), b = self._place(t), sqrt(1 - e * e)
        kepler = n * np.array([b / r**2, e * np.sin(theta) / (b * r), r**-1.5])
        return omega, scale * turned_about_z(R, -theta)[:2], kepler, *rest

    def out_of_own_axes(self, t: Any, state: State) -> State:
        (omega, rows, _, *rest), (_, theta, scale) = state, self._place(t)
        return omega, _attitude(rows / scale[..., None, None], theta), *rest

    def _place(self, t: Any) -> tuple[Array, Array, Array]:
        """r in semimajor axes, θ, and the length of each row."""
        x, y, _ = self.orbit.position(t).T
        r = np.sqrt(x * x + y * y)
        return r, np.arctan2(y, x), ((1 - self.orbit.eccentricity) / r) ** 1.5


def _attitude(rows: Array, theta: Any) -> Array:
    """R, from its first two rows in axes that have turned through θ."""
    cos, sin = cos_and_sin(np.asarray(theta))
    x, y = rows.T.swapaxes(0, 1).copy()  # NumPy is quickest with time last
    return np.array([cos * x - sin * y, sin * x + cos * y, cross(x, y, axis=0)]).swapaxes(0, 1).T

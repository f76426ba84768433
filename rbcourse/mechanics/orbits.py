"""The torque of a planet's gravity on a body that orbits it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import inputs
from ..inputs import Array
from .body import Body
from .principal import differences_of
from .rotations import cross, hat, turned_about_z
from .system import State, System
from .torques import Torque

ABOUT_Z = hat([0, 0, 1])


@dataclass(frozen=True, eq=False, init=False)
class GravityGradient(Torque):
    """τ = 3n² (a/r)³ u × Iu, where u points from the planet to the body, in body axes.

    The orbit is anticlockwise in the x–y plane, and at periapsis on +x at time 0.

    Args:
        rate: The mean motion n, which is 2π over the period.
        eccentricity: From 0, a circle, to below 1.
    """

    rate: float
    eccentricity: float
    can_twist_a_rod = False

    def __init__(self, rate: float, eccentricity: float = 0) -> None:
        n, e = inputs.number(rate, "rate"), inputs.number(eccentricity, "eccentricity")
        if n < 0 or not 0 <= e < 1:
            raise ValueError("An orbit needs a rate of 0 or more, and 0 ≤ eccentricity < 1.")
        self._set(rate=n, eccentricity=e, is_zero=not n)
        self._set(orbit_rate=n, is_steady_in_orbit=not e)

    def position(self, t: Any) -> Array:
        """Where the body is, in semimajor axes, from Kepler's equation E − e sin E = nt."""
        e, mean = self.eccentricity, self.rate * np.asarray(t)
        lead = 0.85 * e * np.sign(np.sin(mean))  # E − nt; from here Newton's method never fails
        for _ in range(50 if e else 0):
            step = (lead - e * np.sin(mean + lead)) / (1 - e * np.cos(mean + lead))
            lead = lead - step
            if np.abs(step).max() < 1e-9 * (1 - e):
                break
        E = mean + lead
        return np.stack([np.cos(E) - e, np.sqrt(1 - e * e) * np.sin(E), 0 * E], axis=-1)

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        strength, u = self._pull(t, R)
        return strength * cross(u, u @ differences_of(body.dyadic))  # u × Iu

    def potential_energy(self, body: Body, t: Array, R: Array) -> Array:
        """MacCullagh's V = ½ · 3n² (a/r)³ (u·Iu − tr I/3)."""
        (strength, u), I = self._pull(t, R), body.inertia_tensor
        return strength[..., 0] * (np.vecdot(u, u @ I) - np.trace(I) / 3) / 2

    def _pull(self, t: Any, R: Array) -> tuple[Array, Array]:
        """3n² (a/r)³, and u."""
        position = self.position(t)
        r = np.sqrt(np.vecdot(position, position))[..., None]
        return 3 * self.rate**2 / r**3, ((position / r)[..., None, :] @ R)[..., 0, :]


class InOrbitAxes(System):
    """The same system, with R taken from axes that turn about z.

    A circular orbit stands still in axes that turn with it, so its rates are those of time 0.
    """

    def __init__(self, system: System, rate: float) -> None:
        self.system, self.body, self.rate = system, system.body, rate

    @property
    def round_off(self) -> float:
        return self.system.round_off

    def sizes(self, speed: float, state: State) -> tuple[float, ...]:
        return self.system.sizes(speed, state)

    def rates(self, t: Any, omega: Array, R: Array, *rest: Array) -> State:
        omega_rate, R_rate, *rest_rates = self.system.rates(0.0, omega, R, *rest)
        return omega_rate, R_rate - self.rate * ABOUT_Z @ R, *rest_rates

    def into_own_axes(self, t: Any, state: State) -> State:
        return self.out_of_own_axes(-t, state)

    def out_of_own_axes(self, t: Any, state: State) -> State:
        omega, R, *rest = state
        return omega, turned_about_z(R, self.rate * t), *rest

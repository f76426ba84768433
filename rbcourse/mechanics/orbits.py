"""The torque of a planet's gravity on a body that orbits it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import inputs
from ..inputs import Array
from .body import Body
from .principal import differences_of
from .rotations import cross
from .torques import Torque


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
    is_orbit = True
    can_twist_a_rod = False

    def __init__(self, rate: float, eccentricity: float = 0) -> None:
        n, e = inputs.number(rate, "rate"), inputs.number(eccentricity, "eccentricity")
        if n < 0 or not 0 <= e < 1:
            raise ValueError("An orbit needs a rate of 0 or more, and 0 ≤ eccentricity < 1.")
        self._set(rate=n, eccentricity=e, is_zero=not n)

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
        position = self.position(t)[..., :2]
        r = np.sqrt(np.vecdot(position, position))[..., None]
        return 3 * self.rate**2 / r**3, ((position / r)[..., None, :] @ R[..., :2, :])[..., 0, :]

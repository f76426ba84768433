"""A body that rolls on a level table without slipping."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..inputs import Array
from .body import Body, check_can_turn
from .equations import euler, poisson
from .following import Problem
from .motion import Motion
from .rotations import cross, spin_vector
from .system import State, System, round_off_in

# A coin this many radians from the horizontal has fallen flat.
FLAT = np.radians(1)


@dataclass(frozen=True, eq=False)
class RollingBody(System):
    """The state is (ω, R, the position of the centre of mass). Vectors are in body axes.

    r runs from the centre of mass to the point of contact, which is at rest, so the centre of
    mass moves at v = r × ω. The table's force F is whatever keeps it so.
    """

    body: Body
    semiaxes: Array
    centre: Array
    g: float
    kind = "rolling"
    other = "position"

    def rates(self, t: Any, omega: Array, R: Array, position: Array) -> State:
        v, omega_rate, _ = self.rolls(omega, R)
        return omega_rate, poisson(R, omega), np.vecdot(R, v[..., None, :])

    def rolls(self, omega: Array, R: Array) -> tuple[Array, Array, Array]:
        """v, ω̇ and F/M, from F = M (v̇ + ω × v + g up) and I ω̇ = (Iω) × ω + r × F."""
        M, I, up = self.body.mass, self.body.inertia_tensor, R[..., 2, :]
        r, r_rate = self.contact(up, cross(up, omega))
        v = cross(r, omega)
        # F/M = r × ω̇ + known. Taking the first term to the left gives I about the contact.
        known = cross(r_rate, omega) + cross(omega, v) + self.g * up
        squared, outer = np.vecdot(r, r)[..., None, None], r[..., :, None] * r[..., None, :]
        about_contact = I + M * (squared * np.eye(3) - outer)
        right = euler(omega @ I, omega, M * cross(r, known))
        omega_rate = np.linalg.solve(about_contact, right[..., None])[..., 0]
        return v, omega_rate, cross(r, omega_rate) + known

    def contact(self, up: Array, up_rate: Array) -> tuple[Array, Array]:
        """r = centre − Su/√(u·Su), where S = diag(semiaxes²) and u is up; and its rate."""
        S = self.semiaxes**2
        height = np.sqrt(np.vecdot(up, S * up))[..., None]
        reach = S * up / height
        rise = np.vecdot(reach, up_rate)[..., None]
        return self.centre - reach, (reach * rise - S * up_rate) / height

    def momentum(self, omega: Array, R: Array, position: Array) -> Array:
        """L = Iω, about the centre of mass."""
        return omega @ self.body.inertia_tensor

    def kinetic_energy(self, omega: Array, R: Array, position: Array) -> Array:
        """½ ω·Iω + ½ Mv²."""
        r, _ = self.contact(R[..., 2, :], omega)
        v, L = cross(r, omega), self.momentum(omega, R, position)
        return (np.vecdot(omega, L) + self.body.mass * np.vecdot(v, v)) / 2

    def potential_energy(self, t: Array, R: Array) -> Array:
        return self.body.mass * self.g * self.height(R)

    def height(self, R: Array) -> Array:
        """Of the centre of mass above the table."""
        up = R[..., 2, :]
        return -np.vecdot(self.contact(up, up)[0], up)

    def position(self, omega: Array, R: Array, position: Any = 0.0) -> Array:
        return position

    def sizes(self, speed: float, state: State) -> tuple[float, ...]:
        return speed, 1.0, self.semiaxes.max()

    @property
    def round_off(self) -> float:
        return round_off_in(self.body, always=True)

    def inspect(self, t: Array, *state: Array) -> None:
        omega, R, _ = state
        if not self.semiaxes.all():
            tilt = np.linalg.norm(R[:, 2, self.semiaxes > 0], axis=1)
            _refuse_below_zero(t, tilt - np.sin(FLAT), "the coin lies flat")
        support = np.vecdot(self.rolls(omega, R)[2], R[:, 2])
        _refuse_below_zero(t, support, "the body would leave the table")


class StopsRolling(ValueError):
    """The `event` happens at this `time`, and the equations hold no longer."""

    def __init__(self, time: float, event: str) -> None:
        super().__init__(time, event)
        self.time, self.event = time, event

    def __str__(self) -> str:
        return (
            f"At t = {self.time:.4g} {self.event}, so it no longer rolls. Stop before then, or "
            "start it with another spin or tilt."
        )


def _refuse_below_zero(t: Array, margin: Array, event: str) -> None:
    if (margin < 0).any():
        k = int((margin < 0).argmax())
        time = np.interp(0, margin[[k, k - 1]], t[[k, k - 1]]) if k else t[0]
        raise StopsRolling(float(time), event)


def roll(
    body: Body,
    omega0: ArrayLike,
    t: ArrayLike,
    attitude0: ArrayLike | None = None,
    semiaxes: ArrayLike | None = None,
    centre: ArrayLike = (0, 0, 0),
    g: float = 9.81,
    allow_sensitive: bool = False,
) -> Motion:
    """The motion of a body that rolls on the table z = 0. Its `position` starts above the origin.

    It is assumed that there is always enough friction to prevent slipping. A roll in which the
    body would leave the table, or a coin come within 1° of flat, is refused, with the time.

    Args:
        body: The body.
        omega0: The spin at time 0, in body axes.
        t: Increasing sample times.
        attitude0: R at time 0; by default the body axes start along the space axes.
        semiaxes: Of the surface that rolls, an ellipsoid along the body's axes; one semiaxis of
            0 makes it a coin. A disc, a ring, a shell and an ellipsoid know their own.
        centre: From the centre of mass to the centre of that surface, in body axes.
        g: The strength of gravity, along −z.
        allow_sensitive: As in `solve`.

    >>> ball = Body.ellipsoid([0.5, 0.5, 0.5])
    >>> roll(ball, [0, 2, 0], t=[3]).position.round(6)
    array([[3. , 0. , 0.5]])
    """
    check_can_turn(body, "Rolling", dimension=3)
    if (surface := body.semiaxes if semiaxes is None else semiaxes) is None:
        raise ValueError("This body's surface is not known to be an ellipsoid: give its semiaxes.")
    axes = inputs.vector(surface, "semiaxes")
    if (axes < 0).any() or np.count_nonzero(axes) < 2:
        raise ValueError("The semiaxes must be positive, except that a coin has one of 0.")
    system = RollingBody(body, axes, inputs.vector(centre, "centre"), inputs.gravity(g))
    omega, R0 = spin_vector(omega0), inputs.rotation_matrix(attitude0, "attitude0", 3)
    system.inspect(np.zeros(1), omega[None], R0[None], np.zeros((1, 3)))
    if system.height(R0) < 0:
        raise ValueError("With this centre, the centre of mass would start below the table.")
    start = omega, R0, np.r_[0, 0, system.height(R0)]
    return Problem(system, start, allow_sensitive, Motion).solve(t)

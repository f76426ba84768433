"""The torques that `solve` knows. Each gives its body components in `on`, and they add with +."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..inputs import Array, frozen
from .body import Body
from .functions import Function
from .rotations import cross

_immutable = dataclass(frozen=True, eq=False, init=False)


class Torque:
    """What every torque can say about itself. A subclass gives `on`, and the rest if it differs."""

    pivot: Array | None = None  # the fixed point that it implies
    is_orbit = False
    is_steady_in_orbit = False  # so it is, if it depends on neither the time nor the attitude
    is_zero = False
    is_weight = False
    can_twist_a_rod = True

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Any:
        """The body components of the torque, for one state or a stack of them."""
        raise NotImplementedError

    def potential_energy(self, body: Body, t: Array, R: Array) -> Any:
        return 0.0

    @property
    def switches(self) -> list[float]:
        """The times at which it is turned on or off."""
        return []

    def during(self, t: float) -> list[Torque]:
        """The plain torques that act from t until the next switch."""
        return [] if self.is_zero else [self]

    def __add__(self, other: Torques) -> Sum:
        return Sum([self, other])

    def __radd__(self, other: Torques | int) -> Sum:
        return Sum([self] if isinstance(other, int) and other == 0 else [other, self])

    def _set(self, **fields: Any) -> None:
        vars(self).update(fields)


Torques = Torque | Callable[[float, Array, Array], ArrayLike] | Sequence[Any]


@_immutable
class BodyTorque(Torque):
    """A torque with constant body components, like that of a thruster bolted to the body."""

    vector: Array
    is_steady_in_orbit = True

    def __init__(self, vector: ArrayLike) -> None:
        vector = frozen(inputs.vector(vector, "A torque"))
        self._set(vector=vector, is_zero=not vector.any())

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        return self.vector


@_immutable
class SpaceTorque(Torque):
    """A torque with constant space components: τ = Rᵀ τ_space."""

    vector: Array
    __init__ = BodyTorque.__init__

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        return self.vector @ R


@_immutable
class Drag(Torque):
    """Viscous friction: τ = −c ω. `c` is one number, or one for each body axis."""

    c: Array
    is_steady_in_orbit = True

    def __init__(self, c: ArrayLike) -> None:
        c = inputs.numbers(c, "c")
        c = inputs.vector(c, "c (unless it is one number)") if c.ndim else np.full(3, c)
        if (c < 0).any():
            raise ValueError("Drag is −cω, which already opposes the spin: c cannot be negative.")
        self._set(c=frozen(c), is_zero=not c.any())

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        return -self.c * omega


@_immutable
class Gravity(Torque):
    """Uniform gravity along −z, on a body held at one point.

    `pivot` runs from the centre of mass to that point, in body axes. Angular momentum and
    kinetic energy are then taken about the pivot.
    """

    pivot: Array
    g: float
    is_weight = True
    can_twist_a_rod = False

    def __init__(self, pivot: ArrayLike, g: float = 9.81) -> None:
        pivot, g = frozen(inputs.vector(pivot, "pivot")), inputs.gravity(g)
        self._set(pivot=pivot, g=g, is_zero=not (g and pivot.any()))

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        """τ = (−p) × (−Mg up), where up = Rᵀe_z is the last row of R."""
        return body.mass * self.g * cross(self.pivot, R[..., 2, :])

    def potential_energy(self, body: Body, t: Array, R: Array) -> Array:
        """Mg times the height of the centre of mass above the pivot."""
        return -body.mass * self.g * (R[..., 2, :] @ self.pivot)


@_immutable
class Burn(Torque):
    """Any torque, or list of them, acting only from the time `start` until `end`.

    The solver stops at both times, so a burn is exact however short it is.
    """

    torque: Sum
    start: float
    end: float

    def __init__(self, torque: Torques, start: float, end: float) -> None:
        endless = isinstance(end, float) and end == np.inf
        start, end = inputs.number(start, "start"), end if endless else inputs.number(end, "end")
        if end < start:
            raise ValueError(f"A burn cannot end (at {end:g}) before it starts (at {start:g}).")
        total = Sum([torque])
        self._set(torque=total, start=start, end=end, pivot=total.pivot)

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        return self._is_on(t)[..., None] * self.torque.on(body, t, omega, R)

    def potential_energy(self, body: Body, t: Array, R: Array) -> Array:
        return self._is_on(t) * self.torque.potential_energy(body, t, R)

    @property
    def switches(self) -> list[float]:
        return [self.start, self.end, *self.torque.switches] if self.torque.ever else []

    def during(self, t: float) -> list[Torque]:
        return self.torque.during(t) if self.start <= t < self.end else []

    def _is_on(self, t: Any) -> Any:
        return np.logical_and(self.start <= t, t < self.end)


@_immutable
class Sum(Torque):
    """Several torques at once: what + and a list both make."""

    parts: tuple[Torque, ...]

    def __init__(self, torques: Sequence[Any]) -> None:
        parts = tuple(part for torque in torques for part in _parts(torque))
        self._set(parts=parts, pivot=one_pivot(*(part.pivot for part in parts)))

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Any:
        return sum(part.on(body, t, omega, R) for part in self.parts)

    def potential_energy(self, body: Body, t: Array, R: Array) -> Any:
        return sum(part.potential_energy(body, t, R) for part in self.parts)

    @property
    def switches(self) -> list[float]:
        return [time for part in self.parts for time in part.switches]

    def during(self, t: float) -> list[Torque]:
        return [acting for part in self.parts for acting in part.during(t)]

    @property
    def ever(self) -> list[Torque]:
        """The plain torques that act at any time."""
        return [
            acting
            for part in self.parts
            for t in [0.0, *part.switches]
            for acting in part.during(t)
        ]


class TorqueFunction(Function, Torque):
    """Somebody's function (t, omega, attitude), which returns the body components of a torque."""

    role, parameters = "torque", ("t", "omega", "attitude")

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        return self(t, omega, R)


class Given(Torque):
    """What a function is supposed to have returned, for each of a stack of states."""

    def __init__(self, values: Array) -> None:
        self.values = values

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        return self.values


def one_pivot(*pivots: Array | None) -> Array | None:
    """The point at which the body is held, if any of these names one."""
    named = [pivot for pivot in pivots if pivot is not None]
    for other in named[1:]:
        if np.abs(other - named[0]).max() > inputs.ROUND_OFF * np.abs(other).max():
            listed = " and ".join(str(pivot.tolist()) for pivot in named)
            raise ValueError(f"A body turns about one pivot, but these differ: {listed}.")
    return named[0] if named else None


def _parts(torque: Any) -> Sequence[Torque]:
    match torque:
        case None:
            return []
        case Sum():
            return torque.parts
        case Torque():
            return [torque]
        case list() | tuple():
            return Sum(torque).parts
    if callable(torque) and not isinstance(torque, type):
        return [TorqueFunction(torque)]
    raise ValueError(
        "A torque must say which frame it is constant in: give rb.BodyTorque(vector), "
        "rb.SpaceTorque(vector), rb.Gravity(pivot), rb.Drag(c), a function (t, omega, attitude), "
        "or a list of these."
    )


NO_TORQUE = Sum([])

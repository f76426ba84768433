"""What a system must say about itself, so that it can be solved and its motion described."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..inputs import Array
from .body import Body
from .functions import Function
from .torques import NO_TORQUE, Sum

# The spin, the attitude, and whatever else a system needs: each one value, or a stack of them.
State = tuple[Array, ...]


class System:
    """A body and what acts on it. A subclass states the physics, in three methods:

    - `rates(t, *state)`, the rate of change of each part of the state;
    - `momentum(*state)`, the angular momentum in body axes;
    - `kinetic_energy(*state)`.

    The rest have defaults that suit most systems.
    """

    body: Body
    rates: Callable[..., State]
    momentum: Callable[..., Array]
    kinetic_energy: Callable[..., Array]

    torque: Sum = NO_TORQUE
    pivot: Array | None = None
    other = ""  # the name of the state's third part

    @property
    def kind(self) -> str:
        """A few words that describe it."""
        return "free"

    def potential_energy(self, t: Array, R: Array) -> Any:
        return self.torque.potential_energy(self.body, t, R)

    def wheel_momentum(self, spin: Array, R: Array, other: Any = 0.0) -> Any:
        return 0.0

    def position(self, spin: Array, R: Array, other: Any = 0.0) -> Array:
        """Of the centre of mass."""
        return R @ (np.zeros(R.shape[-1]) if self.pivot is None else -self.pivot)

    # What follows helps to choose a method, and has no physics of its own.

    @property
    def free_inertia(self) -> Body | None:
        """The inertia with which the body turns freely, if it does."""
        return None

    @property
    def functions(self) -> list[Function]:
        """Those of its torques, and its motor, that are somebody's functions."""
        return []

    @property
    def depends_on_time(self) -> bool:
        """Functions aside. Probing the rates would miss an orbit that is faint, yet a nudge."""
        return any(part.is_orbit for part in self.torque.parts)

    def without_functions(self, values: Array | None = None) -> "System":
        """The system with each of those replaced by three of `values`, or by zeros."""
        return self

    def as_heavy_top(self) -> tuple[float, float, float, Array] | None:
        """I₁, I₃, Mgℓ and the axis e₃, if it is a symmetric top whose only torque is gravity's."""
        return None

    def during(self, t: float) -> "System":
        """The plainest system that holds from t until its torque is next switched."""
        return self

    def sizes(self, speed: float, state: State) -> tuple[float, ...]:
        """How large each part of the state is, when the spin is about `speed`."""
        return speed, 1.0

    @property
    def round_off(self) -> float:
        return round_off_in(self.body)

    def inspect(self, t: Array, *state: Array) -> None:
        """Raise an error if the equations have ceased to hold by one of these times."""

    @property
    def own_axes_are_rounded(self) -> bool:
        """Whether even a tiny entry of the state gains an error of 1e-16 on its way into them."""
        return False

    def into_own_axes(self, t: Any, state: State) -> State:
        """The state, in the axes for which `rates` is written."""
        return state

    def out_of_own_axes(self, t: Any, state: State) -> State:
        return state


def largest(part: Array) -> float:
    """The size of the greatest entry. Of so few, Python finds it faster than NumPy."""
    return max(map(abs, part.ravel().tolist()))


def lies_askew(body: Body) -> bool:
    """Whether its principal axes differ from its own, and so are known only to round-off."""
    return bool(np.count_nonzero(body.principal_axes) > body.dimension)


def round_off_in(inertia: Body, always: bool = False) -> float:
    """How well rates can be computed, where large moments cancel beside a slender body's least.

    They do so when it lies askew, or in some systems `always`.
    """
    moments = [moment for moment in inertia.principal_moments.tolist() if moment > 0]
    return max(1e-14, 1e-15 * moments[-1] / moments[0]) if always or lies_askew(inertia) else 1e-14

"""What `rb.solve` was given, and what follows from it for the choice of a method.

The physics of these systems is in `equations`.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs import Array
from .body import Body
from .functions import Function
from .principal import differences_of
from .system import State, System, largest, lies_askew, round_off_in
from .torques import NO_TORQUE, Given, Sum
from .wheels import NO_WHEELS, Wheels


@dataclass(frozen=True, eq=False)
class Setup3D(System):
    """`inertia` is the body's inertia about the point that it turns about."""

    body: Body
    inertia: Body
    torque: Sum = NO_TORQUE
    pivot: Array | None = None
    wheels: Wheels = NO_WHEELS
    other = "h"

    @cached_property
    def differences(self) -> Array:
        return differences_of(self.inertia.dyadic)

    @cached_property
    def inverse(self) -> Array:
        """I⁻¹. Nothing twists an ideal rod about its own line, so that axis is left out.

        It is not built from the principal axes, whose round-off would nudge an unstable spin.
        """
        I, (least, middle, _) = self.inertia.inertia_tensor, self.inertia.principal_moments
        return np.asarray(np.linalg.inv(I) if least > 0 else I / middle / middle, float)

    @property
    def free_inertia(self) -> Body | None:
        is_free = not self.torque.ever and self.wheels.are_idle
        return self.inertia if is_free and self.inertia.principal_moments[0] > 0 else None

    @property
    def kind(self) -> str:
        kinds = ["under a torque"] * bool(self.torque.parts)
        return " ".join(kinds + ["with wheels"] * (not self.wheels.are_idle)) or "free"

    @property
    def round_off(self) -> float:
        return round_off_in(self.inertia)

    @property
    def functions(self) -> list[Function]:
        return [f for f in (*self.torque.parts, self.wheels.motor) if isinstance(f, Function)]

    def without_functions(self, values: Array | None = None) -> System:
        if not self.functions:
            return self
        values = np.zeros(3 * len(self.functions)) if values is None else values
        given = {id(f): values[..., 3 * k : 3 * k + 3] for k, f in enumerate(self.functions)}
        parts = [Given(given[id(p)]) if id(p) in given else p for p in self.torque.parts]
        wheels = self.wheels.driven_at(given.get(id(self.wheels.motor), self.wheels.motor))
        return replace(self, torque=Sum(parts), wheels=wheels)

    def as_heavy_top(self) -> tuple[float, float, float, Array] | None:
        is_gravity = {part.is_weight for part in self.torque.parts} == {True}
        if self.pivot is None or not is_gravity:
            return None
        e3, I = -self.pivot / np.sqrt(self.pivot @ self.pivot), self.inertia.inertia_tensor
        I3 = float(e3 @ I @ e3)
        I1 = (np.trace(I) - I3) / 2
        if np.abs(I - I1 * np.eye(3) - (I3 - I1) * np.outer(e3, e3)).max() > 2e-15 * I1:
            return None
        return I1, I3, float(self.potential_energy(np.zeros(1), np.outer([0, 0, 1], e3))), e3

    def during(self, t: float) -> System:
        return replace(self, torque=Sum(self.torque.during(t))) if self.torque.parts else self

    def sizes(self, speed: float, state: State) -> tuple[float, ...]:
        stored = max(map(largest, state[2:]), default=0.0)
        least, middle, _ = self.inertia.principal_moments.tolist()
        return speed, 1.0, max(stored, speed * (least or middle))


@dataclass(frozen=True, eq=False)
class SetupND(System):
    """Likewise in any dimension, with no torque. Its own axes are its principal axes."""

    body: Body
    inertia: Body
    pivot: Array | None = None

    @property
    def free_inertia(self) -> Body:
        return self.inertia

    @property
    def own_axes_are_rounded(self) -> bool:
        return lies_askew(self.inertia)

    def into_own_axes(self, t: Any, state: State) -> State:
        (Omega, R), axes = state, self.inertia.principal_axes
        turned = axes.T @ Omega @ axes
        return (turned - turned.mT) / 2, R @ axes

    def out_of_own_axes(self, t: Any, state: State) -> State:
        (Omega, R), axes = state, self.inertia.principal_axes
        return -_times(_times(Omega, axes.T).mT, axes.T), _times(R, axes.T)


def _times(stack: Array, matrix: Array) -> Array:
    """stack @ matrix, as one large product, which is quicker than a small one for each time."""
    return (stack.reshape(-1, len(matrix)) @ matrix).reshape(stack.shape)

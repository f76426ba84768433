"""Wheels that spin inside a body, and the motors that drive them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..inputs import Array, frozen
from .functions import Function


class MotorFunction(Function):
    role, parameters = "motor", ("t", "omega", "attitude", "h")


@dataclass(frozen=True, eq=False, init=False)
class Wheels:
    """Balanced wheels on axles fixed in the body, whose inertia includes them, locked.

    Args:
        momentum: h at time 0: the wheels' angular momentum relative to the body, in body axes.
        motor: ḣ: a vector, or a function `(t, omega, attitude, h)`. The body feels −ḣ. By
            default the motors hold h constant.
    """

    momentum: Array
    motor: Array | MotorFunction

    def __init__(
        self, momentum: ArrayLike, motor: ArrayLike | Callable[..., ArrayLike] | None = None
    ) -> None:
        fields = vars(self)
        fields["momentum"] = frozen(inputs.vector(momentum, "The wheels' momentum"))
        if callable(motor):
            fields["motor"] = MotorFunction(motor)
        else:
            fields["motor"] = frozen(
                np.zeros(3) if motor is None else inputs.vector(motor, "motor")
            )

    def rate(self, t: Any, omega: Array, R: Array, h: Array) -> Array:
        """ḣ."""
        return self.motor(t, omega, R, h) if callable(self.motor) else self.motor

    def driven_at(self, h_rate: Any) -> Wheels:
        """The same wheels, with ḣ given for one state or for each of a stack of them."""
        wheels = object.__new__(Wheels)
        vars(wheels).update(momentum=self.momentum, motor=h_rate)
        return wheels

    @cached_property
    def are_idle(self) -> bool:
        return not (callable(self.motor) or self.motor.any() or self.momentum.any())


NO_WHEELS = Wheels([0, 0, 0])

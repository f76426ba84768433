"""The equations of motion of a rigid body. Everything that `rb.solve` returns obeys these.

Each `rates` takes one state or a whole stack of them, so a vector is a row, and Iω is `omega @ I`.
"""

from typing import Any

import numpy as np

from ..inputs import Array
from .principal import euler_coefficients
from .rotations import cross, hat
from .setups import Setup3D, SetupND
from .system import State


def euler(L: Array, omega: Array, torque: Any) -> Array:
    """Euler's equations: seen from the body, the angular momentum changes at L × ω + τ."""
    return cross(L, omega) + torque


def poisson(R: Array, omega: Array) -> Array:
    """Poisson's equation: Ṙ = R hat(ω)."""
    return R @ hat(omega)


class RigidBody(Setup3D):
    """A body in three dimensions. The state is (ω, R), or with wheels (ω, R, h)."""

    def rates(self, t: Any, omega: Array, R: Array, h: Any = 0.0) -> State:
        """I ω̇ = (Iω + h) × ω − ḣ + τ."""
        torque = self.torque.on(self.body, t, omega, R)
        h_rate = self.wheels.rate(t, omega, R, h)
        L = omega @ self.differences + h  # Iω + h, less I₂ω, which adds nothing to L × ω
        return (euler(L, omega, torque) - h_rate) @ self.inverse, poisson(R, omega), h_rate

    def momentum(self, omega: Array, R: Array, h: Any = 0.0) -> Array:
        """L = Iω + h."""
        return omega @ self.inertia.inertia_tensor + h

    def kinetic_energy(self, omega: Array, R: Array, h: Any = 0.0) -> Array:
        """T = ½ ω·Iω. It changes at the rate ω·(τ − ḣ)."""
        return np.vecdot(omega, self.momentum(omega, R)) / 2

    def wheel_momentum(self, omega: Array, R: Array, h: Any = 0.0) -> Any:
        return h


class FreeBody(SetupND):
    """A body in n dimensions with no torque. The state is (Ω, R)."""

    def rates(self, t: Any, Omega: Array, R: Array) -> State:
        """In principal axes, Ω̇ᵢⱼ = (λᵢ − λⱼ)/(λᵢ + λⱼ) · (Ω²)ᵢⱼ, and Ṙ = RΩ."""
        same = -Omega.mT  # this is Ω; written so, round-off cannot grow a symmetric part
        return euler_coefficients(self.inertia.dyadic_eigenvalues) * (Omega @ same), R @ same

    def momentum(self, Omega: Array, R: Array) -> Array:
        """μ = ΩD + DΩ."""
        return Omega @ self.inertia.dyadic + self.inertia.dyadic @ Omega

    def kinetic_energy(self, Omega: Array, R: Array) -> Array:
        """T = ½ tr(ΩDΩᵀ)."""
        return (Omega @ self.inertia.dyadic * Omega).sum(axis=(-2, -1)) / 2

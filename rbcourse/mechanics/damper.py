"""A free body that loses energy: a rigid shell, with a ball in viscous oil at its centre of mass.

The shell has the tensor I and the spin ω; the ball has the moment I₀ and the spin σ. In the
shell's axes, with the torque c (σ − ω) between them,

    I ω̇ = (Iω) × ω + c (σ − ω),        I₀ σ̇ = (I₀σ) × ω − c (σ − ω),        Ṙ = R hat(ω).

The total momentum R (Iω + I₀σ) is constant, and the energy falls at the rate c |σ − ω|².
"""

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
from .principal import differences_of
from .rotations import spin_vector
from .system import State, System

# The steps must follow the ball's slip, which may die this many times faster than the body turns.
STIFFEST = 1e4


@dataclass(frozen=True, eq=False)
class DampedBody(System):
    """The state is (ω, R, σ)."""

    body: Body
    ball: float
    friction: float
    kind = "with a damper"
    other = "ball_omega"

    def rates(self, t: Any, omega: Array, R: Array, sigma: Array) -> State:
        I, I0, torque = self.body.inertia_tensor, self.ball, self.friction * (sigma - omega)
        L = omega @ differences_of(self.body.dyadic)  # Iω, less I₂ω, which adds nothing to L × ω
        omega_rate = euler(L, omega, torque) @ np.linalg.inv(I)
        return omega_rate, poisson(R, omega), euler(I0 * sigma, omega, -torque) / I0

    def momentum(self, omega: Array, R: Array, sigma: Array) -> Array:
        """L = Iω + I₀σ."""
        return omega @ self.body.inertia_tensor + self.ball * sigma

    def kinetic_energy(self, omega: Array, R: Array, sigma: Array) -> Array:
        """½ ω·Iω + ½ I₀ |σ|²."""
        shell = np.vecdot(omega, omega @ self.body.inertia_tensor)
        return (shell + self.ball * np.vecdot(sigma, sigma)) / 2

    def sizes(self, speed: float, state: State) -> tuple[float, ...]:
        return speed, 1.0, speed


class DampedMotion(Motion):
    """A `Motion` of the shell, whose momentum and energy include the ball's."""

    system: DampedBody

    @property
    def ball(self) -> float:
        """The ball's moment of inertia, I₀."""
        return self.system.ball

    @property
    def ball_omega(self) -> Array:
        """The ball's spin σ, measured from space and given in the shell's axes, (T, 3)."""
        return self.others[0]


def solve_damped(
    body: Body,
    omega0: ArrayLike,
    t: ArrayLike,
    ball: float,
    friction: float,
    attitude0: ArrayLike | None = None,
    allow_sensitive: bool = False,
) -> DampedMotion:
    """The motion of a free 3-D body with a viscous damper. The ball starts with the shell's spin.

    Its accuracy is that of `solve`, and so is its refusal of a motion that is too sensitive.

    Args:
        body: The shell, without the ball.
        omega0: The spin at time 0, in body axes.
        t: Increasing sample times, none negative.
        ball: The ball's moment of inertia, I₀.
        friction: c, the torque between ball and shell for each unit of their relative spin.
        attitude0: R at time 0; by default the body axes start along the space axes.
        allow_sensitive: As in `solve`.

    >>> motion = solve_damped(Body.from_moments([2, 3, 4]), [1, 0.1, 0], [0, 900], 1, 0.5)
    >>> abs(motion.momentum_body).round(3)  # from the least moment to the greatest
    array([[3.   , 0.4  , 0.   ],
           [0.   , 0.   , 3.027]])
    """
    check_can_turn(body, "A damper", dimension=3)
    spin0, start = spin_vector(omega0), inputs.rotation_matrix(attitude0, "attitude0", 3)
    I0, c = inputs.positive(ball, "The ball's moment"), inputs.number(friction, "friction")
    times = inputs.sample_times(t)
    if c < 0:
        raise ValueError("friction cannot be negative: the oil would then create energy.")
    if times[0] < 0:
        raise ValueError(
            "The times t cannot be negative. Friction erases the past: run backward, the least "
            "error in the ball's spin grows exponentially."
        )
    speed = np.abs(spin0).max()
    if speed and c / I0 + c / body.principal_moments[0] > STIFFEST * speed:
        raise ValueError(
            f"This friction stops the ball's slip more than {STIFFEST:,.0f} times faster than the "
            "body turns, which is the limit. The ball is as good as locked: lower the friction, "
            "or add the ball's moment to the body's and use rb.solve."
        )
    system = DampedBody(body, I0, c if speed else 0.0)
    return Problem(system, (spin0, start, spin0), allow_sensitive, DampedMotion).solve(times)

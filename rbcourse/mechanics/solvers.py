"""`solve` and `solve_many`: check the request, and name the system that it describes."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..inputs import ROUND_OFF, Array
from ..numerics.flow import TRUSTED
from .body import Body, check_can_turn, check_is_body
from .equations import FreeBody, RigidBody
from .exact.attitude import free_motions
from .exact.free import ERROR_PER_RADIAN
from .following import Problem
from .motion import ManyMotions, Motion
from .rotations import cross, spin_matrix, spin_vector
from .torques import NO_TORQUE, Sum, Torques, one_pivot
from .wheels import NO_WHEELS, Wheels


def solve(
    body: Body,
    omega0: ArrayLike,
    t: ArrayLike,
    attitude0: ArrayLike | None = None,
    torque: Torques | None = None,
    pivot: ArrayLike | None = None,
    wheels: Wheels | None = None,
    allow_sensitive: bool = False,
) -> Motion:
    """The motion of a body, from Euler's equations and Poisson's:

        I ω̇ = (Iω + h) × ω − ḣ + τ,        Ṙ = R hat(ω).

    In Jupyter, `rb.equations??` shows the code of these, and of their form in n dimensions. A free
    body in three dimensions is solved exactly. Any result is right to 1e-6, and an ordinary one to
    1e-10; a motion that cannot be followed so well is refused, with the time up to which it can.

    Args:
        body: The body.
        omega0: The spin at time 0, in body axes: a 3-vector, or an n × n skew matrix.
        t: Increasing sample times. They may be negative, and need not include 0.
        attitude0: R at time 0; by default the body axes start along the space axes.
        torque: In three dimensions, a `BodyTorque`, `SpaceTorque`, `Gravity`, `Drag`,
            `GravityGradient` or `Burn`; a function `(t, omega, attitude)` that returns body
            components; or a list of these, which are added.
        pivot: From the centre of mass to a point that is held fixed, in body axes. I and τ are
            then about that point. `Gravity` implies its own.
        wheels: `Wheels` inside the body, whose momentum is h.
        allow_sensitive: Return a typical motion where the true one is out of reach.

    >>> motion = solve(Body.from_moments([2, 3, 4]), [1, 1, 1], t=[0, 10, 1000])
    >>> motion.energy
    array([4.5, 4.5, 4.5])
    """
    total = NO_TORQUE if torque is None else Sum([torque])
    needs_3d = total.parts or wheels is not None
    check_is_body(body, "A torque" if total.parts else "A wheel", 3 if needs_3d else None)
    n = body.dimension
    held = one_pivot(None if pivot is None else inputs.vector(pivot, "pivot", n), total.pivot)
    inertia = body if held is None else body.about(held)
    R0 = inputs.rotation_matrix(attitude0, "attitude0", n)
    if n != 3:
        check_can_turn(inertia)
        free = FreeBody(body, inertia, held)
        return Problem(free, (spin_matrix(omega0, n), R0), allow_sensitive, Motion).solve(t)

    if wheels is not None and not isinstance(wheels, Wheels):
        raise ValueError("wheels must be an rb.Wheels, such as rb.Wheels([0, 0, 1]).")
    if held is not None and any(part.is_orbit for part in total.ever):
        raise ValueError("A body in orbit is not held: GravityGradient cannot go with a pivot.")
    system, omega = RigidBody(body, inertia, total, held, wheels or NO_WHEELS), spin_vector(omega0)
    if inertia.principal_moments[0] <= 0 and not _rod_can_turn(system, omega):
        check_can_turn(inertia)
    start = (omega, R0) if wheels is None else (omega, R0, wheels.momentum)
    return Problem(system, start, allow_sensitive, Motion).solve(t)


def _rod_can_turn(system: RigidBody, omega: Array) -> bool:
    """An ideal rod has no inertia about its own line, so nothing may twist it about that.

    A held or orbiting rod keeps whatever spin it has about the line, as a thin one would.
    """
    torques, line = system.torque.ever, system.inertia.principal_axes[:, 0]
    if any(part.can_twist_a_rod for part in torques) or not system.wheels.are_idle:
        return False
    spins_across = abs(omega @ line) <= ROUND_OFF * np.abs(cross(omega, line)).max()
    is_free = not torques and system.pivot is None
    return system.inertia.principal_moments[1] > 0 and (spins_across or not is_free)


def solve_many(moments: ArrayLike, omega0: ArrayLike, t: ArrayLike) -> ManyMotions:
    """The exact motions of N free 3-D bodies, each starting from R = 1.

    `moments` (about x, y and z) and `omega0` have shape (N, 3); either may instead be one row,
    shared by all.

    >>> solve_many([2, 3, 4], np.eye(3), t=[0, 1]).attitude.shape
    (3, 2, 3, 3)
    """
    given = inputs.numbers(moments, "moments"), inputs.numbers(omega0, "omega0")
    rows = [np.atleast_2d(inputs.flat_if_column(array)) for array in given]
    if any(a.shape[1:] != (3,) for a in rows) or len({len(a) for a in rows} - {1}) > 1:
        raise ValueError(
            "moments and omega0 must each have shape (N, 3), a row for each body, but have "
            f"shapes {given[0].shape} and {given[1].shape}."
        )
    I, spins = np.broadcast_arrays(*rows)
    x, y, z = I.T
    impossible = 2 * np.maximum(np.maximum(x, y), z) > (x + y + z) * (1 + ROUND_OFF / 2)
    if (wrong := np.flatnonzero(impossible | (x <= 0) | (y <= 0) | (z <= 0))).size:
        raise ValueError(
            f"Row {wrong[0]} has the moments {I[wrong[0]].tolist()}. A body's moments must be "
            "positive and obey the triangle inequality: none exceeds the sum of the other two."
        )
    times = inputs.sample_times(t)
    inputs.check_output_size(len(times), 12 * len(I))
    limit = TRUSTED / ERROR_PER_RADIAN
    if float(np.abs(spins).max(initial=0.0)) * float(max(-times[0], times[-1])) > limit:
        raise ValueError(
            f"This run is too long: past the limit of {limit:.0e} radians, round-off may grow "
            f"beyond {TRUSTED:g} of the answer."
        )
    return ManyMotions(times, *free_motions(I, spins, times))

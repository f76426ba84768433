"""A free body's motion in closed form, where it has one, and how long that can be trusted."""

from typing import Any, NamedTuple

import numpy as np

from ...inputs import Array
from ...numerics.flow import TRUSTED
from ..body import Body
from ..equations import FreeBody
from ..rotations import rotation
from ..system import State, largest, lies_askew
from .attitude import Tumble, steady_motion
from .polhode import Polhode, polhode

# The rates are known to a few parts in 1e16, so the error grows with the angle turned.
ERROR_PER_RADIAN = 1e-15
# Principal axes that lie askew are known only so well, and so is a spin's nudge away from one.
AXIS_ERROR = 2e-15


class Exact(NamedTuple):
    """The state at each time, and the length of run for which its error is within `TRUSTED`."""

    state: State
    trusted: float


def free_motion(inertia: Body | None, start: State, t: Array) -> Exact | None:
    """Any free motion in three dimensions, or a steady one in others. Otherwise None."""
    if inertia is None:
        return None
    spin, R0, *others = start
    speed = largest(spin)
    trusted = TRUSTED / ERROR_PER_RADIAN / speed if speed else np.inf
    if inertia.dimension == 3:
        path = path_of(inertia, spin)
        if path.steady:
            omega, turned = steady_motion(spin, t)
            R = R0 @ turned
        else:
            omega, R = Tumble(path, path.K > path.K_prime).motion(inertia.principal_axes, t, R0)
            trusted = min(trusted, time_known(inertia, spin, path))
    elif _is_steady(inertia, spin / (speed or 1.0)):
        omega, R = spin[None].repeat(len(t), axis=0), R0 @ rotation(spin, t)
    else:
        return None
    return Exact((omega, R, *(part[None].repeat(len(t), axis=0) for part in others)), trusted)


def path_of(body: Body, spins: Array) -> Polhode:
    """Jacobi's constants for one spin, or for each row of several."""
    moments, _, axes, residues = body.principal
    if spins.ndim > 1:
        moments, residues = (np.broadcast_to(row, spins.shape).T for row in (moments, residues))
    return polhode(moments, residues, (spins @ axes).T, 5 * _axis_error(body))


def time_known(body: Body, spins: Array, path: Polhode) -> Any:
    """For how long the error in the principal axes leaves the motion within `TRUSTED`.

    That error changes L² − 2EI₂, whose logarithm is the wait between flips.
    """
    if not (error := _axis_error(body)):
        return np.inf
    w = np.abs(spins @ body.principal_axes).T
    with np.errstate(invalid="ignore", divide="ignore"):
        slip = error * (w[0] + w[2]) / w.max(axis=0) / abs(path.excess)
        return np.maximum(TRUSTED / slip * path.K, np.log(TRUSTED / error)) / abs(path.rate)


def _is_steady(body: Body, spin: Array) -> bool:
    system = FreeBody(body, body)
    change, _ = system.rates(0.0, *system.into_own_axes(0.0, (spin, spin)))
    return bool(np.abs(change).max() <= 5 * _axis_error(body))


def _axis_error(body: Body) -> float:
    return AXIS_ERROR if lies_askew(body) else 0.0

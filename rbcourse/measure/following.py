"""Follow one flight from its middle out to the release and the catch."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import inputs
from ..inputs import Array
from ..mechanics.body import Body
from ..mechanics.motion import Motion
from ..mechanics.rotations import rotation, turn_by
from ..mechanics.solvers import solve
from ..mechanics.torques import Torque
from . import fitting
from .fitting import DRAG, SPIN, TILT, size
from .flights import SHORTEST_FLIGHT, clipped, runs

EDGE = 0.03  # s at each end of a flight, where the hand may still be touching
# Of the spin. Lenient at first, so that a fit to part of a flight can reach the rest.
TOLERANCES = (0.3, 0.2, 0.12, 0.08)
FEWEST_SAMPLES = 8


@dataclass(frozen=True, eq=False)
class AirDrag(Torque):
    """τ = −C ω. Unlike `Drag`, C is diagonal in the principal axes, and may be fitted negative."""

    C: Array

    def on(self, body: Body, t: Any, omega: Array, R: Array) -> Array:
        return -omega @ self.C


@dataclass(frozen=True, eq=False)
class Flight:
    """A stretch of a recording and the motion fitted to it, which may or may not be free."""

    p: Array  # the parameters of `fitting`
    axes: Array  # the principal axes, as columns in the sensor's
    origin: float  # the time from which the parameters count
    start: float
    end: float
    t: Array  # the samples clear of both ends
    omega: Array  # in the axes in which `p` was fitted
    speed: float
    # These three are fractions of the speed.
    misfit: float
    wobble: float
    jolt: float  # how far the readings leave the fit just after the end

    @property
    def drag(self) -> float:
        """The mean rate at which the spin decays."""
        return float(self.p[DRAG].mean())

    @property
    def tilt(self) -> float:
        """The angle from the sensor's axes to the principal axes."""
        return float(np.arccos(min((np.trace(self.axes) - 1) / 2, 1)))

    def motion(self, t: ArrayLike) -> Motion:
        """The fitted motion, under the torque −kᵢLᵢ about each principal axis."""
        p, axes, times, I = self.p, self.axes, inputs.sample_times(t), fitting.moments_of(self.p)
        # A phone is nearly flat, so noise can carry its moments just past the triangle inequality.
        body = Body.from_moments(I, allow_unphysical=True).placed(attitude=axes)
        air = AirDrag(axes * (p[DRAG] * I) @ axes.T)
        Lx, Ly, Lz = axes @ (I * p[SPIN])
        azimuth, polar = np.arctan2(Ly, Lx), np.arctan2(np.hypot(Lx, Ly), Lz)
        upright = rotation([np.sin(azimuth), -np.cos(azimuth), 0], polar)
        # The fit is good to a few per cent, so the replay need not be refused for less.
        motion = solve(
            body, axes @ p[SPIN], times - self.origin, upright, air, allow_sensitive=True
        )
        return replace(motion, t=times, solver=self.motion)


def follow(t: Array, omega: Array, start: float, end: float, frame: Array) -> Flight | None:
    """The flight at about these times, if the fit holds for long enough.

    `omega` is along the columns of `frame`, which should be near the principal axes.
    """
    margin = min(0.25 * (end - start), 0.2 if clipped(omega).sum() > 10 else 0.1)
    core = (t > start + margin) & (t < end - margin)
    if core.sum() < 4:
        return None
    # The motion depends most gently on ω where that changes least, so count time from there.
    change = np.linalg.norm(np.roll(omega, 2, axis=0) - np.roll(omega, -2, axis=0), axis=1)
    origin = t[core][change[core].argmin()]
    p, model, release, catch = _spread(t - origin, omega, core)
    if catch - release >= SHORTEST_FLIGHT:
        start, end = origin + release, origin + catch
    elif clipped(omega).any(axis=1).sum() < _inside(t, start, end).sum() / 4:
        return None  # heavy clipping may defeat the fit, and is still worth reporting
    if (core := _inside(t, start, end)).sum() < FEWEST_SAMPLES:
        return None
    speed, miss = size(omega[core]), model - omega
    return Flight(
        p=p,
        axes=frame @ turn_by(p[TILT]),
        origin=origin,
        start=t[np.abs(t - start).argmin()],
        end=t[np.abs(t - end).argmin()],
        t=t[core],
        omega=omega[core],
        speed=speed,
        misfit=size(~clipped(omega[core]) * miss[core]) / speed,
        wobble=size(model[core] - model[core].mean(axis=0)) / speed,
        jolt=np.linalg.norm(miss, axis=1)[(t > end) & (t < end + 0.1)].max(initial=0) / speed,
    )


def _spread(t: Array, omega: Array, core: NDArray[np.bool_]) -> tuple[Array, Array, float, float]:
    """Fit the core, and move its ends to where the phone leaves that motion.

    Returns the parameters, what they would have the sensor read, and the start and end.
    """
    p = fitting.search(t[core], omega[core])
    model = fitting.readings(p[None], t)[0]
    for tolerance in TOLERANCES:
        miss = _miss(model, omega)
        allowed = max(tolerance * size(omega[core]), 3.5 * np.median(miss[core]))
        start, end = t[max(runs(miss <= allowed), key=lambda run: core[run].sum())][[0, -1]]
        inside = _inside(t, start, end)
        if inside.sum() < FEWEST_SAMPLES:
            break
        if (inside != core).sum() > 2:
            core = inside
            p, _ = fitting.refine(p, t[core], omega[core])
            model = fitting.readings(p[None], t)[0]
    return p, model, start, end


def _miss(model: Array, omega: Array) -> Array:
    """How far each reading is from the model, overlooking clipped ones and single glitches."""
    miss = np.linalg.norm(~clipped(omega) * (model - omega), axis=1)
    return np.sort([np.r_[miss[0], miss[:-1]], miss, np.r_[miss[1:], miss[-1]]], axis=0)[1]


def _inside(t: Array, start: float, end: float) -> NDArray[np.bool_]:
    return (t > start + EDGE) & (t < end - EDGE)

"""Follow a system from time 0: leg by leg, and as carefully as it needs to be trusted."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from math import floor, log10
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..inputs import Array
from ..numerics.flow import CAREFUL, QUICK, TRUSTED, Effort, Untrusted
from .exact.free import free_motion
from .legs import Leg, Recordings, check_reach
from .motion import Motion
from .system import State, System, largest

# Beyond this many radians, neighbouring doubles are more than a radian apart.
MAX_TURN = 1e16
LONGEST_QUICK_TURN = 300
Result = TypeVar("Result", bound=Motion)


@dataclass(frozen=True, eq=False)
class Problem(Generic[Result]):
    """A system and its state at time 0. `solve(t)` gives its motion."""

    system: System
    start: State
    allow_sensitive: bool
    result: type[Result]

    def solve(self, t: ArrayLike, replayed: Recordings | None = None) -> Result:
        times = inputs.sample_times(t)
        inputs.check_output_size(len(times), sum(part.size for part in self.start))
        turn = largest(self.start[0]) * float(max(-times[0], times[-1]))
        if turn > MAX_TURN:
            raise ValueError(
                f"This run is too long: the body would turn past the limit of {MAX_TURN:g} "
                "radians, where a floating-point time no longer tells one attitude from another."
            )
        recordings = dict(replayed or {})
        try:
            spin, attitude, *others = self._exact(times) or self._stepped(times, turn, recordings)
        except Untrusted as doubt:
            raise ValueError(_refusal(doubt.time)) from None
        fields = self.system.body, times, spin, attitude, tuple(others), self.system
        solver = _Recorded(self, self.result(*fields), recordings) if recordings else self.solve
        return self.result(*fields, solver)

    def _exact(self, t: Array) -> State | None:
        """The states of a body that is always free, if they have a closed form."""
        if (exact := free_motion(self.system.free_inertia, self.start, t)) is None:
            return None
        if not self.allow_sensitive:
            check_reach(0.0, t[0] if -t[0] > t[-1] else t[-1], exact.trusted)
        return exact.state

    def _stepped(self, t: Array, turn: float, recordings: Recordings) -> State:
        """A short run is tried quickly first. Only a careful one is refused."""
        if turn < LONGEST_QUICK_TURN and not self.allow_sensitive:
            with suppress(Untrusted):
                states = self._states(t, QUICK, tried := dict(recordings))
                recordings.update(tried)
                return states
        return self._states(t, CAREFUL, recordings)

    def _states(self, t: Array, effort: Effort, recordings: Recordings) -> State:
        past, future = t.searchsorted(0.0), t.searchsorted(0.0, side="right")
        stretches = [tuple(part[None][: future - past] for part in self.start)]
        if past:
            for leg in self._legs(t[:past][::-1], effort, recordings):
                stretches.insert(0, tuple(part[::-1] for part in leg))
        if future < len(t):
            stretches += self._legs(t[future:], effort, recordings)
        return tuple(
            np.concatenate(pieces, out=np.empty((len(t), *part.shape)))
            for part, *pieces in zip(self.start, *stretches, strict=True)
        )

    def _legs(self, t: Array, effort: Effort, recordings: Recordings) -> list[State]:
        """The states at times that lead away from 0, a leg at a time."""
        sense, last = np.sign(t[-1]), float(t[-1])
        switches = {time for time in self.system.torque.switches if 0 < sense * time < sense * last}
        state, twin = self.start, None if self.allow_sensitive else self.start
        legs, done, ahead, alone = [], 0, sense * t, not self.system.torque.switches
        for begin, end in pairwise([0.0, *sorted(switches, key=abs), last]):
            inside = t[done : ahead.searchsorted(abs(end), side="right")]
            times = inside if end in inside[-1:] else np.append(inside, end)
            leg = Leg(self.system.during(min(begin, end)), begin, times, state, twin, effort)
            states, twin = (not alone and leg.coast()) or leg.step(recordings, alone)
            state, done = tuple(part[-1] for part in states), done + len(inside)
            legs.append(tuple(part[: len(inside)] for part in states))
        return legs


@dataclass(frozen=True, eq=False)
class _Recorded:
    """Other times of a motion under somebody's function, which may since have changed."""

    problem: Problem
    solved: Motion
    recordings: Recordings

    def __call__(self, t: ArrayLike) -> Motion:
        times, known = inputs.sample_times(t), self.solved
        if min(known.t[0], 0) <= times[0] and times[-1] <= max(known.t[-1], 0):
            checked_already = replace(self.problem, allow_sensitive=True)
            return replace(checked_already.solve(times, self.recordings), solver=self)
        longer = self.problem.solve(np.union1d(times, known.t))
        again = longer.select(longer.t.searchsorted(known.t))
        for old, new in zip(known.state, again.state, strict=True):
            if np.abs(new - old).max() > 10 * TRUSTED * np.abs(old).max():
                raise ValueError(
                    "Your function no longer gives the motion that was solved: a variable that it "
                    f"uses may have changed. That motion is known up to t = {known.t[-1]:g}; for "
                    "later or earlier times, call rb.solve again."
                )
        return longer.select(longer.t.searchsorted(times))


def _refusal(time: float) -> str:
    if not time:
        return (
            f"This motion cannot be trusted past t = 0: round-off may at once pass {TRUSTED:g} of "
            "the answer, as it does when a very slender body lies askew in its own axes. Give the "
            "body in its principal axes, or pass allow_sensitive=True for a typical motion."
        )
    unit = 10.0 ** (floor(log10(abs(time))) - 2)
    return (
        f"This motion can be trusted only up to t = {int(time / unit) * unit:.6g}. After that, "
        f"round-off may grow past {TRUSTED:g} of the answer, as it does when a motion is chaotic, "
        "lingers near an unstable spin, or turns a vast number of times. Stop by then, or pass "
        "allow_sensitive=True for a typical motion of this kind."
    )

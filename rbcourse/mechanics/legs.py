"""One leg of a motion, between two switches of its torque, by the best method that fits it."""

from dataclasses import dataclass

import numpy as np

from ..inputs import Array
from ..numerics import chebyshev, lsoda, recurrences, taylor
from ..numerics.flow import TRUSTED, Effort, Untrusted, check_twin, gaps_between, with_checkpoints
from ..numerics.marching import Scaled, march
from . import driven, nutation
from .exact.free import Exact, free_motion
from .layout import ASKEW, Layout, flow_of
from .orbit_axes import in_orbit_axes
from .system import State, System, largest

# The states at the leg's times, and the twin at the last of them.
Followed = tuple[State, State | None]
# Each leg under somebody's function, by its first time and its direction.
Recordings = dict[tuple[float, bool], lsoda.Recording]


@dataclass(frozen=True)
class Leg:
    """From `state` at the time `begin`, through the times `t`. With no twin it goes unchecked."""

    system: System
    begin: float
    t: Array
    state: State
    twin: State | None
    effort: Effort

    def coast(self) -> Followed | None:
        """A free body is solved exactly, but it may still magnify the error that it starts with."""
        inertia, (times, asked) = self.system.free_inertia, with_checkpoints(self.begin, self.t)
        if (exact := free_motion(inertia, self.state, times - self.begin)) is None:
            return None
        states = tuple(part[asked] for part in exact.state)
        if self.twin is None or not (other := free_motion(inertia, self.twin, times - self.begin)):
            return states, None
        self._check_reach(exact)
        layout, speed = Layout(self.state), largest(self.state[0])
        sizes = layout.join(self.system.sizes(speed or 1.0, self.state))
        rows, twins = (layout.join(run.state, times.shape) for run in (exact, other))
        check_twin(self.begin, times, gaps_between(rows, twins, sizes), margin=30)
        # The exact solution adds an error of its own, which grows to TRUSTED at its reach.
        own = self.effort.noise + TRUSTED * abs(times[-1] - self.begin) / exact.trusted
        spin, R, *rest = layout.split(twins[-1])
        moved = (spin != self.twin[0]).any()  # a steady spin is kept to the last digit
        return states, (spin + own * moved * speed * ASKEW[0], R + own * ASKEW, *rest)

    def step(self, recordings: Recordings, alone: bool) -> Followed:
        """Any other motion. A leg that is `alone` has no error to take over or to hand on."""
        begin, t, end = self.begin, self.t, float(self.t[-1])
        system = self.system if self.system.functions else in_orbit_axes(self.system)
        flow, layout = flow_of(system, begin, end, self.state, self.twin, self.effort)
        own = Scaled(flow)
        if recording := recordings.get((begin, end > begin)):
            run = recording(t)
        elif system.functions:
            rates = driven.quick_rates(system, flow, layout)
            run, recordings[begin, end > begin] = lsoda.record(flow, rates, t)
        elif (n := system.body.dimension) != 3:
            run = march(taylor.stepper(recurrences.for_matrices(own, n)), own, t)
        elif system.depends_on_time or (recurrence := recurrences.for_tensor(own)) is None:
            run = march(chebyshev.STEPPER, own, t)
        elif alone and (repeated := nutation.repeat(system, recurrence, flow, layout, t)):
            self._check_reach(repeated)
            return repeated.state, None
        else:
            run = march(taylor.stepper(recurrence), own, t)
        twin = self.twin and system.out_of_own_axes(end, layout.split(run.twin))
        return system.out_of_own_axes(t, layout.split(run.states)), twin

    def _check_reach(self, exact: Exact) -> None:
        if self.twin is not None:
            check_reach(self.begin, self.t[-1], exact.trusted)


def check_reach(begin: float, end: float, reach: float) -> None:
    """Raise `Untrusted` for a run that is longer than its closed form can be trusted."""
    if abs(end - begin) > reach:
        raise Untrusted(begin + np.copysign(reach, end - begin))

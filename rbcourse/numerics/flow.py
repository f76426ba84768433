"""What every engine is asked, and how it knows its own error.

An engine follows a twin of the solution, which it disturbs by more than its own errors could. If
the twin stays close, then so does the truth. Small drift would prove nothing: a chaotic motion
keeps its energy long after it has lost its way.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..inputs import Array

# The greatest error that a result may have, relative to the size of each entry of the state.
TRUSTED = 1e-6


class Effort(NamedTuple):
    """Each engine's tolerance, and the twin's disturbance: some hundred times a step's error."""

    taylor: float
    noise: float
    lsoda: float
    lsoda_twins: tuple[float, ...]  # their errors are nearer the true one, so two are safer


# The first settles most short runs. The second is as fine as doubles, and LSODA, allow.
QUICK = Effort(3e-13, 3e-12, 1e-13, (1e-6,))
CAREFUL = Effort(3e-16, 1e-13, 3e-14, (5e-13, 1e-12))


class Flow(NamedTuple):
    """The equation ẏ = rates(t, y), with y = `start` at the time `begin`, until `end`."""

    rates: Callable[[Any, Array], Array]  # takes one state, or a stack with a time for each
    begin: float
    end: float
    start: Array
    twin: Array | None  # the twin's start, or None to go unchecked
    sizes: Array  # how large each entry of y may be expected to be
    speed: float  # how fast y may be expected to change, in radians per unit time
    round_off: float  # how well the rates can be computed, relative to size times speed
    effort: Effort
    inspect: Callable[[Array, Array], None]  # is shown (t, y) on the way, and may raise


class Run(NamedTuple):
    """The state at each time asked for, and the twin's at the last."""

    states: Array
    twin: Array


class Untrusted(Exception):
    """The twin parted from the solution soon after `time`."""

    def __init__(self, time: float) -> None:
        self.time = time


def arbitrary(size: int) -> Array:
    """Numbers between −1 and 1 with no pattern, and the same every time."""
    return np.sin(np.arange(1.0, size + 1) ** 2)


def check_twin(begin: float, times: Array, gaps: Array, margin: float = 1.0) -> None:
    """Raise `Untrusted` if a gap is too wide, at the last time when all were `margin` narrower."""
    if not gaps.max() <= TRUSTED:
        first = int((gaps <= TRUSTED / margin).argmin())
        raise Untrusted(float(times[first - 1]) if first else begin)


def gaps_between(states: Array, twins: Array, sizes: Array) -> Array:
    """For each row, the greatest difference, relative to the largest that each entry has been."""
    reached = np.maximum(np.maximum.accumulate(np.abs(states)), sizes)
    return (np.abs(twins - states) / reached).max(axis=1)


def with_checkpoints(begin: float, times: Array) -> tuple[Array, Any]:
    """The times, with others at which to look at the twin; and where the given ones went."""
    both = np.concatenate([times, begin + (times[-1] - begin) * 0.9 ** np.arange(1, 90)])
    sense = np.sign(times[-1] - begin)
    merged, places = np.unique(sense * both, return_inverse=True)
    return sense * merged, places[: len(times)]


def too_long(limit: str) -> ValueError:
    return ValueError(
        f"This run is too long: at the pace it has reached, it would pass the limit of {limit}. "
        "Ask for a shorter time, or check the units. (A rate that jumps back and forth, as under "
        "dry friction at rest, also stalls the solver: smooth it.)"
    )

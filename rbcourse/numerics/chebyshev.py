"""Step any smooth rates, by Picard's iteration y ← y₀ + ∫ rates(t, y) dt on a Chebyshev series.

One call gives the rates at every node of a step, and the twin's too. So rates that are written
for reading, in NumPy, cost little more than they would for a single state.
"""

from collections.abc import Iterator
from math import sin

import numpy as np
from numpy.polynomial import chebyshev

from ..inputs import Array
from .flow import arbitrary
from .marching import Batch, Scaled, Stepper

DEGREE = 48
MOST_ITERATIONS = 50
MAX_STEPS = 20_000

NODES = (1 + chebyshev.chebpts2(DEGREE + 1)) / 2
TO_SERIES = np.linalg.inv(chebyshev.chebvander(2 * NODES - 1, DEGREE))
INTEGRAL = chebyshev.chebval(2 * NODES - 1, chebyshev.chebint(TO_SERIES, lbnd=-1, scl=0.5)).T


def _batches(own: Scaled) -> Iterator[Batch]:
    """Batches of one step, which is shortened until its iteration and its series both converge."""
    states = np.array([own.start] if own.flow.twin is None else [own.start, own.twin])
    now, length = 0.0, 1.0
    for jolts in own.jolts():
        for jolt in jolts:
            states[-1] *= 1 + jolt
            while True:
                after = min(own.end, now + length)
                values, room = _iterate(own, now, after - now, states)
                length = room * (after - now)
                if values is not None:
                    break
                if now + length == now:
                    return
            own.inspect(now + (after - now) * NODES, values[0])
            edges, states, now = np.array([now, after]), values[:, -1].copy(), after
            yield Batch(edges, states[:1], states[-1:], TO_SERIES @ values[:1], np.diff(edges))


def _iterate(own: Scaled, now: float, length: float, states: Array) -> tuple[Array | None, float]:
    """The states at each node, or None if the step is too long; and how to scale the next try."""
    start, times, integral = states[:, None], now + length * NODES, length * INTEGRAL
    if not _resolves_time(own, times):
        return None, 0.6
    # The clock has round-off too, so the twin's is a little fast or slow.
    times = times + np.arange(len(states))[:, None] * 2e-15 * own.clock(now) / own.unit * sin(now)
    values = start.repeat(len(NODES), axis=1)
    settled = own.flow.round_off * max(1, np.abs(states[0]).max())
    growth = 1.0  # the change in a nudge that grows at the flow's own speed, relative to its size
    for count in range(1, MOST_ITERATIONS):
        before, values = values, start + integral @ own.rates(times, values)
        change, growth = np.abs(values - before).max(), growth * length / count
        if not change < 1e20 * settled:
            break
        if change <= 1e10 * settled:  # near enough to tell whether the series will converge
            terms = np.abs(series := TO_SERIES @ values[0]).max(axis=1)
            if terms[-2:].max() > max(settled, change):
                break
            if change <= settled and (growth < 1e-12 or not _has_nudge(values[0])):
                # The last change and the last terms may dwarf a nudge: let the twin feel them.
                values[1:, -1] += 10 * (values[0, -1] - before[0, -1]) + 100 * series[-2:].sum(0)
                needed = np.flatnonzero(terms > settled).max(initial=1)
                return values, min(0.8 * DEGREE / needed, 0.75 * MOST_ITERATIONS / count, 2.0)
    return None, 0.6


def _resolves_time(own: Scaled, times: Array) -> bool:
    """Whether the nodes follow the rates' own changes, which a steady state would not show."""
    rates = own.rates(times, np.tile(arbitrary(len(own.start)), (len(times), 1)))
    missed = np.abs(TO_SERIES[-2:] @ rates).max() * (times[-1] - times[0])
    return bool(missed <= 1e-10 * np.abs(rates).max())


def _has_nudge(values: Array) -> bool:
    """Whether some entry is not zero, and yet too small for its change to show."""
    sizes = np.abs(values).max(axis=0)
    return bool(((0 < sizes) & (sizes < 1e-6)).any())


def _basis(fractions: Array) -> Array:
    return np.cos(np.outer(np.arange(DEGREE + 1), np.arccos(2 * fractions - 1)))


STEPPER = Stepper(_batches, _basis, MAX_STEPS)

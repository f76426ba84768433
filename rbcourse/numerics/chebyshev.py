"""Step any smooth rates, by Picard's iteration y ← y₀ + ∫ rates(t, y) dt on a Chebyshev series.

One call gives the rates at every node of a step, and the twin's too. So rates that are written
for reading, in NumPy, cost little more than they would for a single state.
"""

from collections.abc import Iterator

import numpy as np
from numpy.polynomial import chebyshev

from ..inputs import Array
from .marching import Batch, Scaled, Stepper

DEGREE = 24
MOST_ITERATIONS = 45
MAX_STEPS = 20_000

NODES = (1 + chebyshev.chebpts2(DEGREE + 1)) / 2
TO_SERIES = np.linalg.inv(chebyshev.chebvander(2 * NODES - 1, DEGREE))
INTEGRAL = chebyshev.chebval(2 * NODES - 1, chebyshev.chebint(TO_SERIES, lbnd=-1, scl=0.5)).T


def _batches(own: Scaled) -> Iterator[Batch]:
    """Batches of one step, which is shortened until its iteration and its series both converge."""
    pair = np.array([own.start, own.twin])
    now, length = 0.0, 1.0
    for jolts in own.jolts():
        for jolt in jolts:
            pair[1] *= 1 + jolt
            while True:
                after = min(own.end, now + length)
                times = now + (after - now) * NODES
                values, iterations = _iterate(own, times, pair, after - now)
                series = TO_SERIES @ values[0]
                tail = np.abs(series[-2:]).max() / (
                    own.flow.round_off * max(1, np.abs(pair[0]).max())
                )
                if after == now or (iterations < MOST_ITERATIONS and tail <= 1):
                    break
                length = 0.6 * (after - now)
            own.inspect(times, values[0])
            pair = values[:, -1].copy()
            yield Batch(
                np.array([now, after]),
                values[:1, -1],
                values[1:, -1],
                series[None],
                np.array([after - now]),
            )
            room = min(0.95 * (tail + 1e-3) ** (-1 / DEGREE), 0.75 * MOST_ITERATIONS / iterations)
            now, length = after, length * room


def _iterate(own: Scaled, times: Array, pair: Array, length: float) -> tuple[Array, int]:
    """The state and the twin at each node, and how many iterations it took them to settle."""
    start, integral = pair[:, None], length * INTEGRAL
    values, settled = (
        start.repeat(len(times), axis=1),
        own.flow.round_off * max(1, np.abs(pair[0]).max()),
    )
    for count in range(1, MOST_ITERATIONS):
        before, values = values, start + integral @ own.rates(times, values)
        change = np.abs(values - before).max()
        if change <= settled:
            return values, count
        if not change < 1e20 * settled:
            break
    return values, MOST_ITERATIONS


def _basis(fractions: Array) -> Array:
    return np.cos(np.outer(np.arange(DEGREE + 1), np.arccos(2 * fractions - 1)))


STEPPER = Stepper(_batches, _basis, MAX_STEPS)

"""What the Taylor and Chebyshev engines share: marching in batches, within a budget of steps."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from math import copysign
from typing import Any, NamedTuple

import numpy as np

from ..inputs import Array, frozen
from .flow import TRUSTED, Flow, Run, Untrusted, check_twin, gaps_between, too_long

STEPS_PER_BATCH = 64
STEPS_PER_FORECAST = 500
SAMPLES_PER_BLOCK = 2048


class Scaled:
    """A flow in its own units: the state and its rate are near 1, and time runs on from 0."""

    def __init__(self, flow: Flow, seed: int = 0) -> None:
        self.seed = seed
        self.flow, self.unit = flow, copysign(1 / flow.speed, flow.end - flow.begin)
        self.end, self.start = (flow.end - flow.begin) / self.unit, flow.start / flow.sizes
        self.twin = self.start if flow.twin is None else flow.twin / flow.sizes

    def rates(self, t: Any, y: Array) -> Array:
        sizes = self.flow.sizes
        return self.flow.rates(self.clock(t), y * sizes) * (self.unit / sizes)

    def inspect(self, t: Array, y: Array) -> None:
        self.flow.inspect(self.clock(t), y * self.flow.sizes)

    def clock(self, t: Any) -> Any:
        return self.flow.begin + self.unit * t

    def jolts(self) -> Iterator[Array]:
        """For each batch, the fraction by which each step disturbs each entry of the twin."""
        noise = 0.0 if self.flow.twin is None else self.flow.effort.noise
        return (noise * _draws(batch, len(self.start)) for batch in count(self.seed))


class Batch(NamedTuple):
    """Some steps: their edges, the state and twin after each, and each one's series.

    Within a step, the state is basis((t − its first edge)/its scale) @ its series.
    """

    edges: Array
    states: Array
    twins: Array
    series: Array
    scales: Array


class Stepper(NamedTuple):
    """How an engine steps a flow, the basis of its series, and the most steps that it may take."""

    batches: Callable[[Scaled], Iterator[Batch]]
    basis: Callable[[Array], Array]
    limit: int


def march(stepper: Stepper, own: Scaled, times: Array) -> Run:
    """Step to each of `times`, which lead from the flow's beginning to its end.

    In chaos a twin's first few jolts decide its gap, and by chance they may all but cancel. So if
    the gap grows, another twin must stay close for as long.
    """
    try:
        run, has_grown = _march(stepper, own, times)
    except Untrusted as doubt:
        _check_another_twin(stepper, own.flow._replace(end=doubt.time))
        raise
    if has_grown:
        _check_another_twin(stepper, own.flow)
    return run


def _check_another_twin(stepper: Stepper, flow: Flow) -> None:
    if flow.end != flow.begin:
        _march(stepper, Scaled(flow, seed=1), np.array([flow.end]))


def _march(stepper: Stepper, own: Scaled, times: Array) -> tuple[Run, bool]:
    """The run, and whether the twin's gap has grown by more than it does in a regular motion."""
    flow, widest = own.flow, 0.0
    distances, out = (times - flow.begin) / own.unit, np.empty((len(times), len(flow.start)))
    done = taken = forecast_at = 0
    forecast_from, reached = 0.0, np.ones(len(flow.start))
    with np.errstate(over="ignore", invalid="ignore"):
        for batch in stepper.batches(own):
            now, taken = batch.edges[-1], taken + len(batch.series)
            if not np.isfinite(batch.states[-1]).all():
                break
            if flow.twin is not None:
                clock = own.clock(batch.edges)
                gaps = gaps_between(batch.states, batch.twins, reached)
                check_twin(clock[0], clock[1:], gaps)
                widest = max(widest, gaps.max())
            passed = int(distances.searchsorted(now, side="right"))
            for first in range(done, passed, SAMPLES_PER_BLOCK):
                block = slice(first, min(first + SAMPLES_PER_BLOCK, passed))
                _sample(batch, stepper.basis, flow.sizes, distances[block], out[block])
            if (done := passed) == len(times):
                regular = max(TRUSTED / 100, 30 * flow.effort.noise * taken**1.5)
                return Run(out, batch.twins[-1] * flow.sizes), widest > regular
            reached = np.maximum(reached, np.abs(batch.states).max(axis=0))
            if taken - forecast_at >= STEPS_PER_FORECAST:
                pace = (now - forecast_from) / (taken - forecast_at)
                if not own.end - now <= pace * (stepper.limit - taken):
                    break
                forecast_at, forecast_from = taken, now
    raise too_long(f"{stepper.limit:,} steps")


def _sample(
    batch: Batch, basis: Callable[[Array], Array], sizes: Array, times: Array, out: Array
) -> None:
    """Evaluate at each time the series of the step that it falls in."""
    bounds = times.searchsorted(batch.edges)
    bounds[0], bounds[-1] = 0, len(times)
    counts, places = bounds[1:] - bounds[:-1], bounds.tolist()
    values = basis((times - batch.edges[:-1].repeat(counts)) / batch.scales.repeat(counts)).T
    for series, first, last in zip(batch.series * sizes, places, places[1:], strict=False):
        if first < last:
            np.matmul(values[first:last], series, out[first:last])


@lru_cache(maxsize=16)
def _draws(seed: int, size: int) -> Array:
    return frozen(np.random.default_rng(seed).uniform(-1, 1, (STEPS_PER_BATCH, size)))

"""Hand a system to an engine, which sees its state as one row of numbers."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from math import log2
from typing import Any

import numpy as np

from ..inputs import Array
from ..numerics.flow import Effort, Flow, arbitrary
from .system import State, System, largest

# A rotation that leaves no axis where it was.
ASKEW = np.array([[1, -4, 8], [8, 4, 1], [-4, 7, 4]]) / 9


class Layout:
    """Where each part of a state lies in the row."""

    def __init__(self, state: State) -> None:
        self.shapes = [part.shape for part in state]
        self.edges = [0, *accumulate(part.size for part in state)]
        self.parts = list(zip(map(slice, self.edges, self.edges[1:]), self.shapes, strict=True))

    def split(self, rows: Array) -> State:
        lead = rows.shape[:-1]
        return tuple([rows[..., where].reshape(lead + shape) for where, shape in self.parts])

    def join(self, state: tuple[Any, ...], lead: tuple[int, ...] = ()) -> Array:
        """Rows from parts, which are broadcast. Any part beyond the layout's is left out."""
        rows = np.empty((*lead, self.edges[-1]))
        for place, part in zip(self.split(rows), state, strict=False):
            place[...] = part
        return rows

    def call(self, function: Callable[..., Any], t: Any, rows: Array) -> Any:
        return function(t, *self.split(rows))

    def rates(self, system: System, t: Any, rows: Array) -> Array:
        return self.join(self.call(system.rates, t, rows), rows.shape[:-1])


def flow_of(
    system: System, begin: float, end: float, state: State, twin: State | None, effort: Effort
) -> tuple[Flow, Layout]:
    """The system's equations from `begin`, with the sizes that it may be expected to reach."""
    own = system.into_own_axes(begin, state)
    layout = Layout(own)
    start, speed = layout.join(own), _speed(system.without_functions(), begin, end, own)
    sizes = layout.join(tuple(map(_power_of_two, system.sizes(speed, state))))
    effort, twin_start = effort._replace(noise=max(effort.noise, 10 * system.round_off)), None
    if twin is not None:
        # Disturbed in the axes given, since round-off strikes on the way out of those.
        # A cosine of 1 is spared, for a function may take its arccosine.
        given = Layout(twin)
        shares = given.join((1.0, 1 - twin[1] ** 2, 1.0)) * arbitrary(given.edges[-1])
        shaken = given.join(twin) * (1 + effort.noise * shares)
        twin_start = layout.join(system.into_own_axes(begin, given.split(shaken)))
        if system.own_axes_are_rounded:
            twin_start += effort.noise * sizes * arbitrary(len(start)) * (start != 0)
    rates, inspect = partial(layout.rates, system), partial(layout.call, system.inspect)
    return Flow(
        rates, begin, end, start, twin_start, sizes, speed, system.round_off, effort, inspect
    ), layout


def _speed(system: System, begin: float, end: float, state: State) -> float:
    """The spin, or what the torques would make of it in a radian, at an attitude of no symmetry."""
    spin, R, *rest = state
    acceleration = system.rates(begin, spin, R @ ASKEW if R.shape[1] == 3 else R, *rest)[0]
    fastest = max(largest(spin), largest(acceleration) ** 0.5, 1 / abs(end - begin))
    return _power_of_two(fastest)


def _power_of_two(size: float) -> float:
    """To scale by one of these costs no digits."""
    return 2.0 ** round(log2(size))

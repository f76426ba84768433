"""Step rates that call somebody's function, by SciPy's compiled LSODA.

Such a function takes one state at a time, may jump, and may give other answers tomorrow. So a run
is cut into pieces at the jumps that need it, and each piece keeps the rates that it was given.
Handed those again, LSODA repeats its steps exactly, and gives the same motion at any other times.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from math import copysign, nextafter

import numpy as np

from ..inputs import Array
from .flow import (
    Flow,
    Run,
    Untrusted,
    arbitrary,
    check_twin,
    gaps_between,
    too_long,
    with_checkpoints,
)

Rates = Callable[[float, Array], Array]

MAX_CALLS = 600_000
CALLS_PER_FORECAST = 2000
# A long quiet step could jump a short burn. With this many, one of a thousandth of the run is seen.
FEWEST_STEPS = 1000
# The most by which a twin's error is left greater than the solution's.
TWIN_ERROR = 1e4


@dataclass
class Piece:
    """One call of LSODA. Its clock starts at 0, where floating-point times are finest."""

    begin: float
    end: float
    start: Array
    options: dict
    record: list[bytes] = field(default_factory=list)  # half the memory of arrays, and quicker

    def step(self, rates: Callable[[Array, float], Array], offsets: Array) -> Array:
        from scipy.integrate import ODEintWarning, odeint  # slow to import, and seldom needed

        length = self.end - self.begin
        order = np.abs(offsets).argsort(kind="stable")
        states = np.empty((len(offsets), len(self.start)))
        with warnings.catch_warnings(action="error", category=ODEintWarning):
            try:
                outputs = np.concatenate([[0.0], offsets[order]])
                stepped = odeint(rates, self.start, outputs, h0=1e-9 * length, **self.options)
            except ODEintWarning:
                raise _Stalled from None
        states[order] = stepped[1:]
        return states

    def replay(self, times: Array) -> Array:
        record = map(np.frombuffer, self.record)
        return self.step(lambda y, t: next(record), times - self.begin)


@dataclass
class Recording:
    """A finished run. Call it with any times that it covers."""

    pieces: list[Piece]
    twin: Array

    def __call__(self, times: Array) -> Run:
        sense = copysign(1, self.pieces[0].end - self.pieces[0].begin)
        ends = [sense * piece.end for piece in self.pieces[:-1]]
        shares = np.split(times, (sense * times).searchsorted(ends, side="right"))
        states = [
            p.replay(share) for p, share in zip(self.pieces, shares, strict=True) if len(share)
        ]
        return Run(np.vstack(states), self.twin)


class _Stalled(Exception):
    """The rates jump by so much that no floating-point step is short enough."""


def record(flow: Flow, rates: Rates, times: Array) -> tuple[Run, Recording]:
    """Step to each of `times`. `rates` is a quick form of `flow.rates`, for one state."""
    (times, asked), effort = with_checkpoints(flow.begin, times), flow.effort
    states, pieces = _Stepping(flow, rates, times, effort.lsoda, wary=True).run(flow.start, [])
    twins, cuts = states, [piece.begin for piece in pieces[1:]]
    if flow.twin is not None:
        gaps = np.zeros(len(times))
        for tolerance in effort.lsoda_twins:
            twins = _twin(flow, rates, times, tolerance, states, cuts)
            gaps = np.maximum(gaps, gaps_between(states, twins, flow.sizes))
        # A shorter run takes other steps, so the time that is promised needs a margin.
        check_twin(flow.begin, times, gaps, margin=30)
    twin = twins[-1].copy()
    return Run(states[asked], twin), Recording(pieces, twin)


def _twin(
    flow: Flow, rates: Rates, times: Array, tolerance: float, states: Array, cuts: list[float]
) -> Array:
    """A rough twin is cheap, and a share of its error is still far above the solution's."""
    start = flow.start if flow.twin is None else flow.twin
    share = min(1, TWIN_ERROR * flow.effort.lsoda / tolerance)
    # LSODA's errors are absolute, and may dwarf a nudge. Only what is known exactly is safe.
    blur = max(tolerance, flow.effort.noise / share) * flow.sizes * (start != flow.start)
    # A step's own error keeps to a plane such as a separatrix's, and round-off does not. So each
    # entry also fades at its own slight rate.
    pace = copysign(flow.speed, flow.end - flow.begin)
    fading = flow.effort.noise / share * pace * (1 + arbitrary(len(start))) / 2

    def faded(t: float, y: Array) -> Array:
        return rates(t, y) - fading * y

    is_rough = share < 1
    stepping = _Stepping(flow, faded, times, tolerance, wary=not is_rough)
    try:
        twins, _ = stepping.run(start + blur * arbitrary(len(start)), cuts)
    except Exception:
        if not is_rough:
            raise
        raise Untrusted(flow.begin) from None  # the function may object to so rough an R
    return states + (twins - states) * share


class _Stepping:
    """One run at one tolerance. If it is `wary`, it looks out for burns that it might jump."""

    def __init__(self, flow: Flow, rates: Rates, times: Array, tolerance: float, wary: bool):
        self.flow, self.rates, self.times, self.wary = flow, rates, times, wary
        self.duration, self.calls, self.latest = abs(times[-1] - flow.begin), 0, 0.0
        self.options = {"rtol": tolerance, "atol": tolerance * flow.sizes, "mxstep": MAX_CALLS}
        self.options["hmax"] = self.duration / FEWEST_STEPS if wary else 0.0

    def run(self, state: Array, cuts: list[float]) -> tuple[Array, list[Piece]]:
        """The state at each time. Wherever a piece goes wrong, it is cut there and done again."""
        sense, begin = copysign(1, self.times[-1] - self.flow.begin), self.flow.begin
        ends, pieces, out = [float(self.times[-1]), *cuts[::-1]], [], []
        ahead, done = sense * self.times, 0
        while ends:
            piece = Piece(begin, ends[-1], state, self.options)
            inside = self.times[done : ahead.searchsorted(sense * piece.end, side="right")]
            try:
                states, missed = self._step(piece, inside)
            except _Stalled:
                missed = [self._short_of_stall(piece)]
            if missed:
                ends += missed[::-1]
                continue
            pieces.append(piece)
            out.append(states[:-1])
            begin, state, done = ends.pop(), states[-1].copy(), done + len(inside)
        return np.vstack(out), pieces

    def _step(self, piece: Piece, times: Array) -> tuple[Array, list[float]]:
        """The state at each time and at the end; and the times whose rates LSODA did not see."""
        begin, end, rates, record = piece.begin, piece.end, self.rates, piece.record
        length, marks = abs(end - begin), [0.0]

        def recorded(y: Array, offset: float) -> Array:
            self.latest = offset
            slope = rates(begin + offset if abs(offset) < length else end, y)
            record.append(slope.tobytes())
            if not len(record) % CALLS_PER_FORECAST:
                marks.append(offset)
                self._forecast(begin, marks)
            return slope

        offsets = np.append(times, end) - begin
        if not self.wary:
            return piece.step(recorded, offsets), []
        # The slope of the solution at each time must be the rate there, or a burn was jumped.
        inner = len(times) - (end in times[-1:])
        later = np.minimum(np.abs(offsets[:inner]) + 5e-11 * self.duration, length)
        later = np.copysign(later, end - begin)
        states, after = np.split(piece.step(recorded, np.append(offsets, later)), [len(offsets)])
        self.calls += len(record) % CALLS_PER_FORECAST
        if not np.isfinite(states).all():
            raise ValueError(f"The motion is no longer finite by t = {end:g}.")
        if not inner:
            return states, []
        slopes = (after - states[:inner]) / (later - offsets[:inner])[:, None]
        sizes = np.maximum(np.abs(states).max(axis=0), self.flow.sizes)
        allowed = 1e-4 * sizes / self.duration + 1e-6 * np.abs(slopes).max(axis=0)
        unseen = np.abs(self.flow.rates(times[:inner], states[:inner]) - slopes) > allowed
        return states, times[:inner][unseen.any(axis=1)].tolist()

    def _forecast(self, begin: float, marks: list[float]) -> None:
        """A stall shows in one spell of calls, so it takes two slow ones to make a run too long."""
        self.calls, now = self.calls + CALLS_PER_FORECAST, marks[-1]
        if abs(now - marks[-2]) <= 1e-10 * abs(now) and self.calls < MAX_CALLS:
            raise _Stalled
        pace = abs(now - marks[-3]) / (2 * CALLS_PER_FORECAST) if len(marks) > 2 else self.duration
        if not abs(self.times[-1] - begin - now) <= pace * (MAX_CALLS - self.calls):
            raise too_long(f"{MAX_CALLS:,} calls of your function")

    def _short_of_stall(self, piece: Piece) -> float:
        """A time just before the jump, from which a new clock can resolve it."""
        low, high = sorted([piece.begin, piece.end])
        low, high = nextafter(low, high), nextafter(high, low)
        self.calls += CALLS_PER_FORECAST
        if low > high or self.calls > MAX_CALLS:
            raise too_long(f"{MAX_CALLS:,} calls of your function")
        return min(max(piece.begin + self.latest * (1 - 1e-9), low), high)

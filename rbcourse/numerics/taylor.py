"""Step quadratic rates by their Taylor series.

A series reaches as far as the nearest singularity, and a motion's all lie off the real axis. So it
is summed in s = tanh(t/a), which draws the real axis in and leaves them out. That makes a step up
to a fifth longer. The series also gives the state between the steps.

The twin's difference δ rides in the imaginary part. While δ is small, Q(y + iδ, y + iδ) is the rate
of y, plus i times the rate of δ, so the same NumPy calls step both.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import cycle
from math import atanh, log2, sqrt, tanh

import numpy as np

from ..inputs import Array
from .marching import Batch, Scaled, Stepper
from .recurrences import ORDER, ORDERS, Recurrence

MAX_STEPS = 200_000
# With a = 4/π of the radius of convergence, singularities square to the axis land at |s| = 1.
# A little more suits those that lie aslant, and adds less round-off.
A_PER_RADIUS = 1.45
# A step goes as this power of the size allowed to its last two terms.
ROOT = 1 / (ORDER - 0.5)
# The twin is also given the last terms, magnified. They may dwarf an entry that is a tiny nudge.
LAST_TERMS_GAIN = 100.0


def stepper(recurrence: Recurrence) -> Stepper:
    """Past six dimensions a step costs more, so fewer are allowed."""
    limit = int(MAX_STEPS * min(1, 72 / recurrence.terms.shape[1]))
    return Stepper(partial(_batches, recurrence), _basis, limit)


def _batches(recurrence: Recurrence, own: Scaled) -> Iterator[Batch]:
    """Steps from time 0 to the end, each as long as its last two terms allow."""
    (terms, fill), end, size = recurrence, own.end, len(own.start)
    in_s, tolerance, now = np.empty_like(terms), own.flow.effort.taylor, 0.0
    state, real, last_two = terms[0, -size:], in_s.real[:, -size:], in_s[-2:].ravel()
    # The same arrays as pairs of real numbers, for products with real ones.
    pairs, pairs_in_s = terms.view(float), in_s.view(float)
    (first, slope), tail, tail_in_s = pairs[:2], pairs[-2:].ravel(), last_two.view(float)
    last_terms, last_terms_of_twin = last_two.real, last_two.imag
    state[:] = own.start + 1j * (own.twin - own.start)
    gain = 0.0 if own.flow.twin is None else LAST_TERMS_GAIN
    gains = cycle(np.full((2, len(last_two)), [[gain], [-gain]]))
    for jolts in own.jolts():
        edges, scales = [now], []
        ends, series = np.empty(jolts.shape, complex), np.empty((len(jolts), *real.shape))
        for step, jolt in enumerate(1 + 1j * jolts):
            state *= jolt
            fill()
            a, resum = _resummation(round(8 * log2(A_PER_RADIUS * (ORDER / _norm(tail)) ** ROOT)))
            resum.dot(pairs, pairs_in_s)
            # A body that has barely begun to fall must keep its digits too.
            allowed = tolerance * min(1.0, a * _norm(slope))
            after = min(end, now + a * atanh(min(0.6, (allowed / _norm(tail_in_s)) ** ROOT)))
            np.multiply(last_terms, next(gains), last_terms_of_twin)
            (tanh((after - now) / a) ** ORDERS).dot(pairs_in_s, first)
            ends[step], series[step] = state, real
            edges.append(now := after)
            scales.append(a)
            if now == end:
                break
        y = ends[: len(scales)]
        yield Batch(np.array(edges), y.real, y.real + y.imag, series[: len(y)], np.array(scales))


def _norm(row: Array) -> float:
    """Kept finite and above zero, even if the series has ended or has overflowed."""
    square = float(row.dot(row))
    return sqrt(square + 1e-300) if square < 1e300 else 1e150


@cache
def _resummation(level: int) -> tuple[float, Array]:
    """a, and the matrix that takes each k yₖ to the series in s. Column k is (a artanh s)ᵏ/k."""
    a = 2 ** (level / 8)
    return a, _powers_of_artanh() * (a**ORDERS / ORDERS.clip(1))


@cache
def _powers_of_artanh() -> Array:
    powers = [np.eye(ORDER + 1)[0]]
    for _ in range(ORDER):
        powers.append(np.convolve(powers[-1], ORDERS % 2 / ORDERS.clip(1))[: ORDER + 1])
    return np.array(powers).T.copy()


def _basis(fractions: Array) -> Array:
    """1, s, s², …, by doubling."""
    powers = np.empty((ORDER + 1, len(fractions)))
    powers[0], powers[1] = 1.0, np.tanh(fractions)
    for k in (2**j for j in range(ORDER.bit_length() - 1)):
        np.multiply(powers[1 : k + 1], powers[k], out=powers[k + 1 : 2 * k + 1])
    return powers

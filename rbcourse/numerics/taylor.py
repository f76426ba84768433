"""Step quadratic rates by their Taylor series.

If ẏ = Q(y, y) and y = Σ yₖ tᵏ, then (k + 1) yₖ₊₁ = Σⱼ Q(yⱼ, yₖ₋ⱼ): each term follows from those
before it. The series also gives the state between the steps.

A series reaches as far as the nearest singularity, and a motion's all lie off the real axis. So it
is summed in s = tanh(t/a), which draws the real axis in and leaves them out. That makes a step a
quarter longer.

The twin's difference δ rides in the imaginary part. While δ is small, Q(y + iδ, y + iδ) is the rate
of y, plus i times the rate of δ, so the same NumPy calls step both. At this size a call costs more
than its arithmetic, so the calls are few, and their slices are made once.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import atanh, log2, tanh

import numpy as np

from ..inputs import Array
from .marching import Batch, Scaled, Stepper
from .quadratic import read_tensor, read_weights

# A run costs least when the order, a power of two here, is near ln(1/tolerance).
# The tolerance bounds the last terms kept, so a step's error is well below it.
ORDER = 32
MAX_STEPS = 200_000
ORDERS = np.arange(ORDER + 1.0)
_RECIPROCALS = 1 / ORDERS.clip(1)[:, None, None]
# With a = 4/π of the radius of convergence, singularities square to the axis land at |s| = 1.
A_PER_RADIUS = 4 / np.pi


def for_tensor(own: Scaled) -> Stepper | None:
    """A stepper for any rates that are quadratic and the same at all times; otherwise None."""
    Q = read_tensor(own.rates, len(own.start), own.end, own.flow.round_off)
    if Q is None:
        return None
    factors, size, _ = Q.shape
    moving = 1 + np.flatnonzero(Q.any(axis=(0, 1))).max(initial=0).item()  # the rest is constant
    z = np.zeros((ORDER + 1, size), complex)  # the terms of (1, y)
    z[0, 0] = 1.0
    # One product makes the matrix Q(·, zₖ), with zₖ's first factors on its end. Given those in
    # reverse, a second product makes Σⱼ Q(zₖ₋ⱼ, zⱼ). It is divided by k + 1 when it is used.
    spread = np.concatenate([*Q[..., :moving], np.eye(size, factors)], axis=1, dtype=complex)
    spreads = (_RECIPROCALS[:-1] * spread.view(float)).view(complex)
    pairs, reciprocals = z.view(float), _RECIPROCALS[:, 0].repeat(2 * size, axis=1)
    firsts = np.empty(ORDER * factors, complex)
    stacked = np.empty(((ORDER + 1) * factors + factors, moving), complex)
    slices = []
    for k, term in enumerate(z[1:, 1 : 1 + moving]):
        count = (k + 1) * factors
        made, so_far = stacked[count - factors :].ravel()[: spread.shape[1]], firsts[-count:]
        slices.append(
            (z[k], spreads[k], made, made[-factors:], so_far[:factors], so_far, stacked[:count], term)
        )

    def fill() -> None:
        for latest, spread, made, its_firsts, slot, so_far, matrices, term in slices:
            latest.dot(spread, made)
            slot[...] = its_firsts
            so_far.dot(matrices, term)
        np.multiply(pairs, reciprocals, pairs)

    return Stepper(partial(_batches, z, fill), _basis, MAX_STEPS)


def for_matrices(own: Scaled, n: int) -> Stepper:
    """A stepper for Ẏ = W ∘ (Y Xᵀ), where X is the top of Y. Its tensor would grow as n⁶."""
    weights = read_weights(own.rates, n, len(own.start))
    Y = np.empty((ORDER + 1, *weights.shape), complex)
    # Σⱼ Yⱼ Xₖ₋ⱼᵀ is one matrix product, given the Y side by side and the Xᵀ in reverse.
    across = np.empty((ORDER + 1, n, len(weights)), complex)
    down = np.empty((ORDER + 1, n, n), complex)
    row, column = across.reshape(-1, len(weights)).T, down.reshape(-1, n)
    slices = [
        (Y[k].T, across[k], Y[k, :n].T, down[-1 - k], row[:, : (k + 1) * n], column[-(k + 1) * n :], Y[k + 1], W)
        for k, W in enumerate(_RECIPROCALS[1:] * weights + 0j)
    ]

    def fill() -> None:
        for latest, place, top, top_place, Ys, Xs, term, W in slices:
            place[...], top_place[...] = latest, top
            Ys.dot(Xs, term)
            term *= W

    limit = int(MAX_STEPS * min(1, (6 / n) ** 2))
    return Stepper(partial(_batches, Y.reshape(ORDER + 1, -1), fill), _basis, limit)


def _batches(terms: Array, fill: Callable[[], None], own: Scaled) -> Iterator[Batch]:
    """Steps from time 0 to the end, each as long as its last two terms allow.

    `fill` finds `terms[1:]` from `terms[0]`, whose last entries are the state.
    """
    end, size = own.end, len(own.start)
    pairs, state = terms.view(float), terms[0, -size:]
    state[:] = own.start + 1j * (own.twin - own.start)
    tail, share, now = pairs[-2:].ravel(), own.flow.effort.taylor ** (1 / (ORDER - 0.5)), 0.0
    for jolts in own.jolts():
        edges, scales, factors = [now], [], 1 + 1j * jolts
        series = np.empty((len(factors), *pairs.shape))
        for jolt, in_s, last_two in zip(
            factors, series, series[:, -2:].reshape(len(series), -1), strict=True
        ):
            state *= jolt
            fill()
            a, resum = _resummation(round(8 * log2(A_PER_RADIUS * _radius(tail))))
            resum.dot(pairs, in_s)
            after = min(end, now + a * atanh(share * min(1.5, _radius(last_two))))
            (tanh((after - now) / a) ** ORDERS).dot(in_s, pairs[0])
            edges.append(now := after)
            scales.append(a)
            if now == end:
                break
        taken = series[: len(scales)].view(complex)[..., -size:]
        ends = np.vstack([taken[1:, 0], state])
        yield Batch(np.array(edges), ends.real, ends.real + ends.imag, taken.real, np.array(scales))


def _radius(last_two: Array) -> float:
    """Of convergence, as the last two terms suggest; even if they are zero, or have overflowed."""
    return min(1e300, float(last_two.dot(last_two)) + 1e-300) ** (-0.5 / (ORDER - 0.5))


@cache
def _resummation(level: int) -> tuple[float, Array]:
    """a, and the matrix that takes a series in t to one in s. Column k is (a artanh s)ᵏ."""
    a = 2 ** (level / 8)
    return a, _powers_of_artanh() * a**ORDERS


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

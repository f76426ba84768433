"""The terms of the Taylor series of a motion whose rates are quadratic.

If ẏ = Q(y, y) and y = Σ yₖ tᵏ, then (k + 1) yₖ₊₁ = Σⱼ Q(yⱼ, yₖ₋ⱼ): each term follows from those
before it. At this size a NumPy call costs more than its arithmetic, so the calls are few, and their
slices are made once.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..inputs import Array
from .marching import Scaled
from .quadratic import read_tensor, read_weights

# A run costs least when the order, a power of two here, is near ln(1/tolerance).
ORDER = 32
ORDERS = np.arange(ORDER + 1.0)
_RECIPROCALS = 1 / ORDERS[:-1, None, None].clip(1)


class Recurrence(NamedTuple):
    """Given y₀ at the end of the first row of `terms`, `fill()` puts k yₖ at the end of row k."""

    terms: Array
    fill: Callable[[], None]


def for_tensor(own: Scaled) -> Recurrence | None:
    """For any rates that are quadratic and the same at all times; otherwise None."""
    Q = read_tensor(own.rates, len(own.start), own.end, own.flow.round_off)
    if Q is None:
        return None
    used: Any = Q.any(axis=1)
    used[1, 0] = True  # so that no array is empty, even if nothing moves
    needed, moving = used.any(axis=1), 1 + int(used.nonzero()[1].max())  # the rest is constant
    # From each term of z = (1, y), one product makes the matrix Q(·, zₖ), and on its end the
    # entries of zₖ that are first factors. Given those in reverse, another makes Σⱼ Q(zₖ₋ⱼ, zⱼ).
    parts = *Q[needed, :, :moving], np.eye(len(Q))[:, needed]
    spread = np.concatenate(parts, axis=1, dtype=complex)
    spreads, count = (_RECIPROCALS * spread.view(float)).view(complex), len(parts) - 1
    z = np.zeros((ORDER + 1, len(Q)), complex)
    z[0, 0] = 1.0
    firsts = np.empty(ORDER * count, complex)
    matrices = np.empty(((ORDER + 2) * count, moving), complex)
    flat, slices, rows = matrices.ravel(), [], 0
    source, target = (array.view(float).data for array in (flat, firsts))  # these copy fastest
    for latest, spread, term in zip(z, spreads, z[1:, 1 : 1 + moving], strict=False):
        start, rows = rows * moving, rows + count
        end = rows * moving + count
        copy = source[2 * (end - count) : 2 * end], target[-2 * rows :][: 2 * count]
        sum_ = firsts[-rows:], matrices[:rows], term
        slices.append((latest, spread, flat[start:end], *copy, *sum_))

    def fill() -> None:
        for latest, spread, made, its_firsts, slot, so_far, stacked, term in slices:
            latest.dot(spread, made)
            slot[:] = its_firsts
            so_far.dot(stacked, term)

    return Recurrence(z, fill)


def for_matrices(own: Scaled, n: int) -> Recurrence:
    """For Ẏ = W ∘ (Y Xᵀ), where X is the top of Y. Its tensor would grow as n⁶."""
    weights = read_weights(own.rates, n, len(own.start))
    Y = np.empty((ORDER + 1, *weights.shape), complex)
    # Σⱼ Yⱼ Xₖ₋ⱼᵀ is one matrix product, given the Y side by side and the Xᵀ in reverse.
    across = np.empty((ORDER, n, len(weights)), complex)
    down = np.empty((ORDER, n, n), complex)
    row, column, slices = across.reshape(-1, len(weights)).T, down.reshape(-1, n), []
    for k, W in enumerate(weights / ORDERS[1:, None, None] + 0j):
        copies = Y[k].T, across[k], Y[k, :n].T, down[-1 - k]
        slices.append((*copies, row[:, : (k + 1) * n], column[-(k + 1) * n :], Y[k + 1], W))
    pairs = Y.view(float).reshape(ORDER + 1, -1)
    orders = ORDERS.clip(1)[:, None].repeat(pairs.shape[1], axis=1)

    def fill() -> None:
        for latest, place, top, top_place, Ys, Xs, term, W in slices:
            place[...], top_place[...] = latest, top
            Ys.dot(Xs, term)
            term *= W
        np.multiply(pairs, orders, pairs)

    return Recurrence(Y.reshape(ORDER + 1, -1), fill)

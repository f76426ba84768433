"""Read the coefficients of quadratic rates off the function that computes them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..inputs import Array
from .flow import arbitrary


def read_tensor(
    rates: Callable[[Any, Array], Array], size: int, end: float, round_off: float
) -> Array | None:
    """Q such that ratesᵢ = Σ Qₐᵦᵢ zₐ zᵦ for z = (1, y); or None, if there is no such Q.

    The entries of y and of its rates should be near 1. Second differences between unit
    vectors give Q, and it must then predict the rates at other states, and other times up to `end`.
    Few entries of z are used as the first factor, zₐ.
    """
    probes, fractions, pairs, products = _probes(size)
    with np.errstate(all="ignore"):  # rates that are not quadratic may have no value at a probe
        values = rates(end * fractions, probes)
    if not np.isfinite(values).all():
        return None
    table = values[pairs]  # the rates at eₐ + eᵦ, where e₀ = 0
    rise = table[0] - table[0, 0]
    Q = (table - table[:, :1]) - rise
    # Only round-off is dropped. A coefficient that is faint beside others may be a motion's nudge.
    errors = 1e-15 * np.abs(table)
    Q[np.abs(Q) <= errors + errors[0] + errors[:, :1]] = 0.0
    Q *= _upper_half(size + 1)
    linear, is_first = rise - Q.diagonal().T, Q.any(axis=(1, 2))[:, None]
    Q[0], Q[:, 0] = linear * ~is_first, linear * is_first
    Q[0, 0] = table[0, 0]

    terms = Q.reshape(-1, values.shape[1])
    allowed = round_off * np.maximum(np.abs(terms).sum(axis=0), 1)
    return Q if (np.abs(products @ terms - values[-2:]) <= allowed).all() else None


def read_weights(rates: Callable[[Any, Array], Array], n: int, size: int) -> Array:
    """W such that rates = W ∘ (Y Xᵀ), where Y has rows of n entries and X is its first n rows."""
    probe = arbitrary(size).reshape(-1, n)
    ones, other = rates(0.0, np.array([np.ones(size), probe.ravel()])).reshape(2, -1, n)
    weights = ones / n
    if not np.allclose(weights * (probe @ probe[:n].T), other, rtol=0, atol=n * 1e-14):
        raise TypeError("These rates are not a weighted matrix product.")
    return weights


@cache
def _probes(size: int) -> tuple[Array, Array, Any, Array]:
    """States, and fractions of the run, at which to ask; the row of each eₐ + eᵦ; and the zₐ zᵦ
    of the last two states, which are arbitrary."""
    a, b = np.triu_indices(size + 1)
    units = np.eye(size + 1, size, -1)
    pairs = np.empty((size + 1, size + 1), dtype=np.intp)
    pairs[a, b] = pairs[b, a] = np.arange(len(a))
    probes = np.vstack([units[a] + units[b], arbitrary(2 * size).reshape(2, size)])
    products = np.array([np.outer(z, z).ravel() for z in np.c_[[1, 1], probes[-2:]]])
    return probes, np.r_[np.zeros(len(a)), 0.3819660, 0.9510565], pairs, products


@cache
def _upper_half(size: int) -> Array:
    return (np.triu(np.ones((size, size))) - np.eye(size) / 2)[:, :, None]

"""The principal axes of a dyadic or a tensor, found without losing digits."""

from typing import NamedTuple

import numpy as np

from ..inputs import Array, frozen

# Relative to the largest eigenvalue, the error that diagonalising a full matrix can make.
EIGENVALUE_NOISE = 1e-14


class Principal(NamedTuple):
    """Moments Iᵢ (ascending), the dyadic's eigenvalues λᵢ (so descending), and their axes."""

    moments: Array
    spreads: Array
    axes: Array
    # What rounding took from each moment. A needle's motion hangs on I₃ − I₂ ≪ I₃.
    residues: Array


def diagonalise(matrix: Array) -> tuple[Array, Array]:
    """Ascending eigenvalues and right-handed axes; a diagonal matrix keeps its numbers exactly."""
    values = matrix.diagonal()
    if np.count_nonzero(matrix) == np.count_nonzero(values):
        order = values.argsort(kind="stable")
        values, axes = values[order], np.eye(len(matrix))[:, order]
    else:
        values, axes = np.linalg.eigh(matrix)
        noise = EIGENVALUE_NOISE * np.abs(values).max()
        values[np.abs(values) < noise] = 0.0
        # An eigenvector's sign is arbitrary; fix it, so that every machine agrees.
        axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))])
    if np.linalg.det(axes) < 0:
        axes[:, -1] = 0.0 - axes[:, -1]
    return values, axes


def of_tensor(tensor: Array) -> Principal:
    """From the 3 × 3 inertia tensor, by λ₁ = (I₂ + I₃ − I₁)/2 and cyclically."""
    moments, axes = diagonalise(tensor)
    I1, I2, I3 = moments
    spreads = np.array([I3 + (I2 - I1), I1 + (I3 - I2), I1 - (I3 - I2)]) / 2
    return Principal(*map(frozen, (moments, spreads, axes, np.zeros(3))))


def of_dyadic(dyadic: Array) -> Principal:
    """From the inertia dyadic: each moment is the sum of the other axes' λ."""
    negated, axes = diagonalise(-dyadic)
    spreads = 0.0 - negated
    moments = sums_of_others(spreads)
    residues = np.zeros_like(moments)
    if len(spreads) == 3:
        residues = (spreads[[1, 0, 0]] - moments) + spreads[[2, 2, 1]]
    return Principal(*map(frozen, (moments, spreads, axes, residues)))


def sums_of_others(values: Array) -> Array:
    """Σⱼ≠ᵢ valuesⱼ, added up afresh: subtracting from the total would erase a needle's moment."""
    return np.where(np.eye(len(values), dtype=bool), 0.0, values).sum(axis=1)


def tensor_of(dyadic: Array) -> Array:
    """I = tr(D)·1 − D."""
    tensor = 0.0 - dyadic
    np.fill_diagonal(tensor, sums_of_others(dyadic.diagonal()))
    return tensor


def differences_of(dyadic: Array) -> Array:
    """I − I₂·1, with I₂ the middle of I's diagonal. It gives the same Ia × a as I does.

    Taken from D, it keeps the I₃ − I₂ of a needle, and each product of inertia to its last digit.
    """
    return sorted(dyadic.diagonal())[1] * np.eye(3) - dyadic


def euler_coefficients(spreads: Array) -> Array:
    """Gᵢⱼ = (λᵢ − λⱼ)/(λᵢ + λⱼ), with zeros on the diagonal."""
    return np.subtract.outer(spreads, spreads) / plane_moments(spreads)


def plane_moments(spreads: Array) -> Array:
    """λᵢ + λⱼ, the moment in each plane. The diagonal names no plane, and is set to 1."""
    moments = np.add.outer(spreads, spreads)
    np.fill_diagonal(moments, 1.0)
    return moments

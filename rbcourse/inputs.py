"""Turn what a student typed into arrays, or say what is wrong with it."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

MAX_DIMENSION = 32
MAX_OUTPUT_BYTES = 2**30
# A relative difference below this is round-off in the caller's arithmetic.
ROUND_OFF = 1e-12


def floats(value: Any, name: str) -> Array:
    """An array of real numbers, which may be the one given."""
    if _carries_units(value):
        raise ValueError(
            f"{name} carries units, which would be dropped unseen. Convert it, and give the bare "
            'numbers: with Pint, spin.m_as("rad/s"). Any consistent units will do, with radians.'
        )
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "iufO":
            raise TypeError
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be real numbers, in rows of equal length.") from None


def _carries_units(value: Any) -> bool:
    if type(value) is np.ndarray:
        return value.dtype.hasobject and _carries_units(value.tolist())
    if isinstance(value, (list, tuple)):
        kinds = set(map(type, value))
        if kinds == {np.ndarray}:  # thousands, when they are what a function returned
            value = [array for array in value if array.dtype.hasobject]
        return not kinds <= {float, int, np.float64} and any(map(_carries_units, value))
    return hasattr(value, "units") or hasattr(value, "unit")


def numbers(value: ArrayLike, name: str) -> Array:
    """A new array of finite real numbers."""
    array = np.array(floats(value, name))
    if np.count_nonzero(np.isfinite(array)) < array.size:
        raise ValueError(f"{name} must be finite, but holds a NaN, None or an infinity.")
    return array


def number(value: ArrayLike, name: str) -> float:
    """One finite real number."""
    array = numbers(value, name)
    if array.ndim:
        raise ValueError(f"{name} must be a single number, not an array of shape {array.shape}.")
    return float(array)


def positive(value: ArrayLike, name: str) -> float:
    """One number greater than zero."""
    size = number(value, name)
    if size <= 0:
        raise ValueError(f"{name} must be positive, not {size:g}.")
    return size


def whole_number(value: Any, name: str) -> int:
    """One integer, of any library's kind."""
    try:
        return operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {value!r}.") from None


def gravity(value: ArrayLike) -> float:
    """The strength of gravity."""
    if (g := number(value, "g")) < 0:
        raise ValueError("g is the strength of gravity, which already points along −z: g ≥ 0.")
    return g


def flat_if_column(array: Array) -> Array:
    """A matrix of one column or one row, as a list of its numbers."""
    return array.ravel() if array.ndim == 2 and 1 in array.shape else array


def vectors(value: ArrayLike, name: str) -> Array:
    """A 3-vector, or an array of them along its last axis."""
    array = numbers(value, name)
    array = array.ravel() if array.shape == (3, 1) else array
    if array.shape[-1:] != (3,):
        raise ValueError(f"Each vector must have 3 components, but {name} has shape {array.shape}.")
    return array


def vector(value: ArrayLike, name: str, n: int = 3) -> Array:
    """A vector with n components."""
    array = flat_if_column(numbers(value, name))
    if array.shape != (n,):
        raise ValueError(f"{name} must have {n} components, but has shape {array.shape}.")
    return array


def check_dimension(n: int) -> None:
    """Refuse a space too small to turn in, or too large to compute in."""
    if n < 2:
        raise ValueError("A rotation needs a plane to turn in, so at least two dimensions.")
    if n > MAX_DIMENSION:
        raise ValueError(f"{n} dimensions is past the limit of {MAX_DIMENSION}.")


def square_matrix(value: ArrayLike, name: str) -> Array:
    """An n × n matrix."""
    matrix = numbers(value, name)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"{name} must be a square matrix, but has shape {matrix.shape}.")
    check_dimension(len(matrix))
    return matrix


def symmetric_matrix(value: ArrayLike, name: str) -> Array:
    """A matrix equal to its transpose."""
    matrix = square_matrix(value, name)
    if np.abs(matrix - matrix.T).max() > ROUND_OFF * np.abs(matrix).max():
        raise ValueError(
            f"{name} must be symmetric: its entries ij and ji come from the same integral, "
            "∫ xᵢxⱼ dm. Look for a mistyped entry."
        )
    return (matrix + matrix.T) / 2


def skew_matrix(value: ArrayLike, name: str) -> Array:
    """A matrix equal to minus its transpose."""
    matrix = square_matrix(value, name)
    if np.abs(matrix + matrix.T).max() > ROUND_OFF * np.abs(matrix).max():
        raise ValueError(
            f"{name} must be skew (Ωᵀ = −Ω): a symmetric part would stretch the body. "
            "Build it with rb.hat or rb.plane_spin."
        )
    return (matrix - matrix.T) / 2


def rotation_matrix(value: ArrayLike | None, name: str, n: int) -> Array:
    """A rotation of n-dimensional space; None means no rotation."""
    if value is None:
        return np.eye(n)
    if hasattr(value, "as_matrix"):
        value = np.squeeze(value.as_matrix())
    matrix = square_matrix(value, name)
    if len(matrix) != n:
        raise ValueError(f"{name} must be a {n} × {n} rotation, to match the body.")
    excess = matrix.T @ matrix - np.eye(n)
    if np.abs(excess).max() > 1e-6:
        raise ValueError(
            f"{name} is not a rotation: an orthogonal matrix has RᵀR = 1, and this one is off by "
            f"{np.abs(excess).max():.1g}, so it would stretch the body. Give more digits, or "
            "build it with rb.rotation."
        )
    if np.linalg.det(matrix) < 0:
        raise ValueError(
            f"{name} has determinant −1, so it is a reflection, and no motion turns a body into "
            "its mirror image. Change the sign of one column."
        )
    # One Newton step toward the nearest rotation mends entries typed to a few decimals.
    return matrix - matrix @ excess / 2


def sample_times(value: ArrayLike) -> Array:
    """Increasing times."""
    if isinstance(value, range):
        check_output_size(len(value), 1)
    t = flat_if_column(numbers(value, "t"))
    if t.ndim != 1 or t.size == 0:
        raise ValueError("t must be a list of sample times, such as np.linspace(0, 10, 1001).")
    if np.count_nonzero(t[1:] <= t[:-1]):
        raise ValueError("The sample times t must increase, with none repeated; try np.unique(t).")
    return t


def check_output_size(samples: float, numbers_each: int) -> None:
    """Refuse a result that would exhaust a small machine's memory."""
    size = 8 * samples * numbers_each
    if size > MAX_OUTPUT_BYTES:
        raise ValueError(
            f"{samples:,.0f} samples would fill {size / 2**30:,.1f} GiB, past the limit of "
            f"{MAX_OUTPUT_BYTES / 2**30:g} GiB. Ask for fewer."
        )


def frozen(array: Array) -> Array:
    """The same array, made read-only."""
    array.setflags(write=False)
    return array

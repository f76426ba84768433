"""Rotations, and the skew matrices that generate them, in any dimension."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..inputs import Array
from ..numerics.theta import cos_and_sin

# The rows of hat(e₁), hat(e₂) and hat(e₃).
_GENERATORS = np.cross(np.eye(3), np.eye(3)[:, None]).reshape(3, 9) + 0.0
_NEXT, _PREVIOUS = np.array([1, 2, 0]), np.array([2, 0, 1])


def hat(vector: ArrayLike) -> Array:
    """The skew matrix with hat(ω) @ x = ω × x; shape (..., 3) gives (..., 3, 3).

    >>> hat([0, 0, 1]) @ [1, 0, 0]
    array([0., 1., 0.])
    """
    omega = inputs.floats(vector, "A spin")
    omega = omega[:, 0] if omega.shape == (3, 1) else omega
    if omega.shape[-1:] != (3,):
        raise ValueError("hat needs three components: only in 3-D does a spin have a vector.")
    return (omega @ _GENERATORS).reshape(*omega.shape, 3)


def vee(matrix: ArrayLike) -> Array:
    """The vector of a 3 × 3 skew matrix: the inverse of `hat`.

    >>> vee(hat([1, 2, 3]))
    array([1., 2., 3.])
    """
    skew = inputs.floats(matrix, "A spin matrix")
    if skew.shape[-2:] != (3, 3):
        raise ValueError("vee needs a 3 × 3 skew matrix: only in 3-D does a spin have a vector.")
    # Loose enough for an Ω that was found by finite differences.
    if np.abs(skew + skew.mT).max(initial=0) > 1e-3 * np.abs(skew).max(initial=0):
        raise ValueError(
            "vee needs a skew matrix (Ωᵀ = −Ω), and this one is not. For its skew part, give "
            "(A - A.T) / 2. A rotation R is not skew; its spin is RᵀṘ."
        )
    return (skew - skew.mT)[..., _PREVIOUS, _NEXT] / 2


def cross(a: Array, b: Array, axis: int = -1) -> Array:
    """a × b: `np.cross`, without its cost for a few vectors."""
    forward = a.take(_NEXT, axis) * b.take(_PREVIOUS, axis)
    return forward - a.take(_PREVIOUS, axis) * b.take(_NEXT, axis)


def turn(axis: Array, angle: Any) -> Array:
    """Rodrigues' R = 1 + (sin φ) n̂ + (1 − cos φ) n̂², for a unit axis n and an array of angles."""
    cos, sin = cos_and_sin(np.asarray(angle))
    terms = np.empty((*axis.shape[:-1], 3, 3, 3))
    terms[..., 0, :, :], terms[..., 1, :, :] = np.eye(3), (n := hat(axis))
    terms[..., 2, :, :] = n @ n
    weights = np.ones((*cos.shape, 3))
    weights[..., 1], weights[..., 2] = sin, 1 - cos
    return (weights @ terms.reshape(*axis.shape[:-1], 3, 9)).reshape(*cos.shape, 3, 3)


def turn_at(omega: Array, t: Any) -> Array:
    """Where each steady spin (..., 3) leads by each of T times: (..., T, 3, 3)."""
    speed = np.hypot.reduce(omega, axis=-1, keepdims=True)
    return turn(omega / np.where(speed > 0, speed, 1.0), speed * t)


def turn_by(vectors: Array) -> Array:
    """The turn about each of these vectors (..., 3), through its length."""
    return turn_at(vectors, 1.0)[..., 0, :, :]


def turned_about_z(R: Array, angle: Any) -> Array:
    """Rz(angle) @ R, for one attitude or a stack of them."""
    cos, sin = cos_and_sin(np.asarray(angle))
    turned = R.transpose(-2, -1, *range(R.ndim - 2)).copy()  # NumPy is quickest with time last
    x, y, _ = turned
    x[...], y[...] = cos * x - sin * y, sin * x + cos * y
    return turned.transpose(*range(2, R.ndim), 0, 1)


def plane_spin(n: int, i: int, j: int, rate: float = 1.0) -> Array:
    """The n × n skew matrix that turns axis i toward axis j (counted from 0) at `rate`.

    Its entry [j, i] is `rate`. Add several to spin in several planes at once.

    >>> vee(plane_spin(3, 0, 1, rate=2.0))
    array([0., 0., 2.])
    """
    inputs.check_dimension(n := inputs.whole_number(n, "n"))
    if i == j or i not in range(n) or j not in range(n):
        raise ValueError(f"A plane needs two different axes from 0 to {n - 1}, not {i} and {j}.")
    spin = np.zeros((n, n))
    spin[int(j), int(i)] = inputs.number(rate, "rate")
    return spin - spin.T


def spin_matrix(omega: ArrayLike, n: int, name: str = "omega0") -> Array:
    """Ω as an n × n skew matrix, from a matrix or (in three dimensions) a vector."""
    spin = inputs.flat_if_column(inputs.numbers(omega, name))
    if n == 3 and spin.shape == (3,):
        return hat(spin)
    if spin.shape != (n, n):
        forms = "a 3-vector or a 3 × 3" if n == 3 else f"a {n} × {n}"
        raise ValueError(
            f"In {n} dimensions {name} must be {forms} skew matrix, with one rate for each plane "
            f"(see rb.plane_spin), but it has shape {spin.shape}."
        )
    return inputs.skew_matrix(spin, name)


def spin_vector(omega: ArrayLike, name: str = "omega0") -> Array:
    """ω as a 3-vector, from a vector or a skew matrix."""
    spin = inputs.numbers(omega, name)
    return spin if spin.shape == (3,) else vee(spin_matrix(spin, 3, name))


def rotation(spin: ArrayLike, t: ArrayLike = 1.0) -> Array:
    """R = exp(tΩ): where the steady spin Ω (or, in 3-D, ω) leads after time t.

    An array of times gives a stack of matrices, time first.

    >>> rotation([0, 0, np.pi / 2]).round(12) @ [1, 0, 0]
    array([0., 1., 0.])
    """
    array = inputs.flat_if_column(inputs.numbers(spin, "spin"))
    matrix = spin_matrix(array, len(array) if array.ndim == 2 else 3, "spin")
    times = inputs.numbers(t, "t")
    inputs.check_output_size(times.size, 4 * matrix.size)
    # iΩ is Hermitian, and its eigenvalues are the rates in the planes of rotation.
    rates, modes = np.linalg.eigh(1j * matrix)
    phases = np.exp(-1j * times[..., None, None] * rates)
    return ((modes * phases) @ modes.conj().T).real.copy()

"""Elliptic integrals of the first kind, for one number or an array, without SciPy."""

from math import sqrt
from typing import Any

import numpy as np


def mean(a: Any, b: Any) -> Any:
    """Gauss's arithmetic–geometric mean, of a ≥ b > 0."""
    a, b, root, anywhere = (float(a), float(b), *_ONE) if isinstance(b, float) else (a, b, *_MANY)
    while anywhere(a - b > 1e-8 * a):
        a, b = (a + b) / 2, root(a * b)
    return (a + b) / np.float64(2)


def quarter_period(one_minus_m: Any) -> Any:
    """K(m). It takes 1 − m, which near m = 1 has the digits that m has lost."""
    return np.pi / 2 / mean(1.0, one_minus_m**0.5)


def inverse_sn(sn: Any, cn: Any, dn: Any) -> Any:
    """The u in [−K, K] with these Jacobi functions: sn times Carlson's R_F(cn², dn², 1).

    His duplication leaves R_F the same and draws its arguments together, until a series serves.
    """
    x, y, z = cn**2, dn**2 + 1e-300, 1.0  # with two zeros, R_F is infinite
    x, y, root, anywhere = (float(x), float(y), *_ONE) if isinstance(x, float) else (x, y, *_MANY)
    while anywhere(z - x > 0.004 * z):  # x ≤ y ≤ z
        a, b, c = root(x), root(y), root(z)
        shift = a * b + c * (a + b)
        x, y, z = (x + shift) / 4, (y + shift) / 4, (z + shift) / 4
    middle = (x + y + z) / 3
    X, Y = 1 - x / middle, 1 - y / middle
    E2, E3 = X * Y - (X + Y) ** 2, -X * Y * (X + Y)
    return sn * (1 - E2 / 10 + E3 / 14 + E2 * E2 / 24 - 3 * E2 * E3 / 44) / root(middle)


# On one number, Python's own functions take a tenth of NumPy's time.
_ONE: tuple[Any, Any] = sqrt, bool
_MANY: tuple[Any, Any] = np.sqrt, np.any

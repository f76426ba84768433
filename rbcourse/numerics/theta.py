"""Jacobi's theta functions, as short series.

With x = πu/2K and the nome q = exp(−πK′/K), and leaving out constant factors,

    θ₁ = sin x − q² sin 3x + …        θ₃ = ½ + q cos 2x + q⁴ cos 4x + …
    θ₂ = cos x + q² cos 3x + …        θ₄ = ½ − q cos 2x + q⁴ cos 4x − …

and sn, cn and dn are θ₁, θ₂ and θ₃ over θ₄, each times a constant. Toward the separatrix q → 1,
and the series converge slowly. Jacobi's imaginary transformation then swaps K with K′, θ₂ with θ₄,
and sin and cos with sinh and cosh. Taking the better form keeps q ≤ exp(−π), and then harmonics
past the seventh are below round-off.
"""

from math import isqrt
from typing import Any

import numpy as np

from ..inputs import Array

HARMONICS = np.arange(8)
_NOME_POWERS = HARMONICS**2 // 4
# Rows: θ₁ (a sum of sines), then θ₂, θ₃ and θ₄ (sums of cosines). Columns: the harmonics.
_SIGNS = np.array(
    [
        [0, 1, 0, -1, 0, 1, 0, -1],
        [0, 1, 0, 1, 0, 1, 0, 1],
        [0.5, 0, 1, 0, 1, 0, 1, 0],
        [0.5, 0, -1, 0, 1, 0, -1, 0],
    ]
)
_HYPERBOLIC_SIGNS = _SIGNS[[0, 3, 2, 1]]
_LOG_ROUND_OFF = -38.0


def theta_weights(log_nome: Any, hyperbolic: bool) -> Array:
    """The coefficient of each harmonic that matters in θ₁ … θ₄: (4, k) or (4, k, N)."""
    # At the edge of its range, harmonic k is as large as q to the power ⌊(k − 1)²/4⌋.
    count = min(8, 2 + isqrt(4 * int(_LOG_ROUND_OFF / log_nome.max()) + 3))
    signs = (_HYPERBOLIC_SIGNS if hyperbolic else _SIGNS)[:, :count]
    powers = np.exp(np.multiply.outer(_NOME_POWERS[:count], log_nome))
    return signs.reshape(signs.shape + (1,) * log_nome.ndim) * powers


def waves(x: Any, count: int, hyperbolic: bool) -> Array:
    """cos kx and sin kx, or cosh and sinh, for k < count: shape (2, count, *x.shape)."""
    if not x.ndim:  # for one number, the recurrence below costs more than it saves
        kx = HARMONICS[:count] * x
        return np.array([np.cosh(kx), np.sinh(kx)] if hyperbolic else [np.cos(kx), np.sin(kx)])
    table = np.empty((count, 2, *x.shape))
    table[0, 0], table[0, 1] = 1.0, 0.0
    table[1, 0], table[1, 1] = _cosh_and_sinh(x) if hyperbolic else cos_and_sin(x)
    factor = 2 * table[1, 0]
    for k in range(2, count):
        # Chebyshev's recurrence, which all four functions obey.
        row = np.multiply(factor, table[k - 1], table[k])
        row -= table[k - 2]
        if hyperbolic and k == 2:
            # A larger cosh means q < 1e-18: the higher harmonics weigh nothing, but could overflow.
            factor = np.minimum(factor, 1e9)
    return table.swapaxes(0, 1)


def cos_and_sin(x: Any) -> tuple[Any, Any]:
    """Both from the tangent of the half angle, at half the cost of calling each."""
    tangent = np.tan(0.5 * x)
    twice_cos_squared = 2 / (1 + tangent**2)
    return twice_cos_squared - 1, tangent * twice_cos_squared


def _cosh_and_sinh(x: Any) -> tuple[Any, Any]:
    growing = 0.5 * np.exp(x)
    decaying = 0.25 / growing
    return growing + decaying, growing - decaying

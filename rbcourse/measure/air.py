"""Euler's equations with drag, ω̇₁ = (I₂ − I₃)/I₁ · ω₂ω₃ − k₁ω₁, for many phones at once.

The fit needs ω alone, for a dozen nearly equal bodies. They must share their steps, so that the
differences between them are smooth, and `solve` cannot promise that.
"""

import numpy as np

from ..inputs import Array
from ..mechanics.equations import euler

ORDER = 12
POWERS = np.arange(ORDER + 1)
NEXT, LAST = [1, 2, 0], [2, 0, 1]


def spins(moments: Array, drag: Array, omega0: Array, t: Array, tolerance: float) -> Array:
    """ω (N, T, 3) at increasing times on either side of 0, from N rows of each argument."""
    # Each rate is a multiple of one product, so ω = (1, 1, 1) shows it: 1 at most, in a real body.
    slopes = (euler(moments, np.ones(3), 0) / moments).clip(-3, 3)
    # The past is the future of a twin with every rate reversed, so one run gives both.
    both = np.r_[slopes, -slopes], np.r_[drag, -drag], np.r_[omega0, omega0]
    starts, series = _series(*both, np.abs(t).max(), tolerance)
    step = starts.searchsorted(np.abs(t), side="right") - 1
    terms = series.reshape(len(starts), ORDER + 1, 2, -1)[step, :, (t < 0).astype(int)]
    omega = np.vander(np.abs(t) - starts[step], ORDER + 1, increasing=True)[:, None] @ terms
    return omega.reshape(len(t), -1, 3).swapaxes(0, 1)


def _series(
    slopes: Array, drag: Array, omega0: Array, end: float, tolerance: float
) -> tuple[Array, Array]:
    """The time at which each step starts, and the Taylor coefficients of ω about it."""
    second, third = (np.arange(slopes.size).reshape(-1, 3)[:, k].ravel() for k in (NEXT, LAST))
    slopes, drag, omega = slopes.ravel(), drag.ravel(), omega0.ravel()
    allowed = tolerance * (1 + np.abs(omega).max())
    starts, series = [0.0], []
    while starts[-1] <= end:
        c, c2, c3 = np.empty((3, ORDER + 1, len(omega)))
        c[0] = omega
        for n in range(ORDER):
            c2[n], c3[n] = c[n][second], c[n][third]
            product = np.vecdot(c2[: n + 1].T, c3[n::-1].T)  # the term of ω₂ω₃ in tⁿ
            c[n + 1] = (slopes * product - drag * c[n]) / (n + 1)
        # Go as far as leaves the last two terms within the tolerance.
        h = ((allowed / (np.abs(c[-2:]).max(axis=1) + 1e-30)) ** (1 / POWERS[-2:])).min()
        omega = h**POWERS @ c
        starts.append(starts[-1] + h)
        series.append(c)
    return np.array(starts[:-1]), np.array(series)

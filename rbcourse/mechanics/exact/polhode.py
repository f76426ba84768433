"""The path of ω in a free body: ω = (A cn u, B sn u, C dn u), with u = u₀ + rate·t.

The principal axes are renamed (a, b, c): b is the middle axis, and c is the one that ω circles.
That is axis 3 when L² > 2EI₂ and axis 1 otherwise, so one set of formulas covers both.
"""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ...inputs import Array
from ...numerics.elliptic import inverse_sn, quarter_period

# Squares of smaller components of ω/|ω| would come too near to underflow.
SMALLEST_NUDGE = 1e-100
# m = 0 and m = 1 have an infinite period; this close to them, no double can tell the difference.
SMALLEST_PARAMETER = 1e-240


class Polhode(NamedTuple):
    """The constants of Jacobi's solution. For a steady spin only `steady` has a meaning."""

    steady: Any
    excess: Any  # L² − 2EI₂, in units of the greatest moment and the greatest component of ω
    circles_least: Any  # whether c is the axis of least moment
    signs: Array  # directions for a, b, c that are right-handed and make ω_a, ω_c ≥ 0 at t = 0
    amplitudes: Array  # A, B, C
    momenta: Array  # I_a A, I_b B, I_c C, over |L|
    rate: Any
    u0: Any
    K: Any  # the quarter period in u
    K_prime: Any  # the same for the parameter 1 − m

    @property
    def on_separatrix(self) -> Any:
        return self.excess == 0


def polhode(moments: Array, residues: Array, omega0: Array, noise: float = 0.0) -> Polhode:
    """Jacobi's constants, from ascending moments and ω(0) in their axes: each (3,) or (3, N).

    A spin counts as steady if Euler's terms are below `noise`, which round-off can explain.
    """
    with np.errstate(invalid="ignore", divide="ignore"):
        # Work with ratios, so that neither a planet nor a molecule overflows.
        speed = np.abs(omega0).max(axis=0)
        I, w = moments / moments[2], omega0 / speed
        gaps = ((moments[1:] - moments[:-1]) + (residues[1:] - residues[:-1])) / moments[2]
        steady = _is_steady(gaps, w)
        if noise:
            terms = gaps[0] * w[0] * w[1], gaps[1] * w[1] * w[2], gaps.sum(axis=0) * w[2] * w[0]
            steady |= np.abs(terms).max(axis=0) <= noise
        excess = _separatrix_excess(I, gaps, w, (moments, residues, omega0))

        circles_least = excess < 0
        sense = pick(circles_least, -1.0, 1.0)
        Ia, Ib, Ic = pick(circles_least, I[::-1], I)
        wa, wb, wc = pick(circles_least, w[::-1], w)
        ab, bc = pick(circles_least, gaps[::-1], gaps)
        ac = ab + bc

        # |2EI_c − L²| and |L² − 2EI_a|, as sums of squares, in which nothing cancels.
        P = Ia * ac * wa**2 + Ib * bc * wb**2
        Q = Ib * ab * wb**2 + Ic * ac * wc**2
        A, B, C = (P / (Ia * ac)) ** 0.5, (P / (Ib * bc)) ** 0.5, (Q / (Ic * ac)) ** 0.5
        m = ab * P / (bc * Q)
        one_minus_m = ac * abs(excess) / (bc * Q)

        sign_a, sign_c = pick(wa < 0, -1.0, 1.0), pick(wc < 0, -1.0, 1.0)
        sign_b = sense * sign_a * sign_c
        return Polhode(
            steady=steady,
            excess=excess,
            circles_least=circles_least,
            signs=np.array([sign_a, sign_b, sign_c]),
            amplitudes=np.array([A, B, C]) * speed,
            momenta=np.array([Ia * A, Ib * B, Ic * C]) / np.hypot(Ia * A, Ic * C),
            rate=sense * speed * (bc * Q / (Ia * Ib * Ic)) ** 0.5,
            u0=inverse_sn(sign_b * wb / B, wa / A, wc / C),
            K=quarter_period(one_minus_m + SMALLEST_PARAMETER),
            K_prime=quarter_period(m + SMALLEST_PARAMETER),
        )


def pick(condition: Any, if_true: Any, if_false: Any) -> Any:
    """`np.where`, without its cost when there is only one body."""
    if condition.ndim:
        return np.where(condition, if_true, if_false)
    return if_true if condition else if_false


def _is_steady(gaps: Array, w: Array) -> Any:
    """Whether each of Euler's terms (Iⱼ − Iₖ) ωⱼωₖ vanishes."""
    on1, on2, on3 = (abs(w[k]) >= SMALLEST_NUDGE for k in range(3))
    split12, split23 = gaps[0] > 0, gaps[1] > 0
    steady = ~(on1 & on2 & split12 | on2 & on3 & split23 | on1 & on3 & (split12 | split23))
    if np.count_nonzero(steady & on2 & split12 & split23 & ((w[0] != 0) | (w[2] != 0))):
        raise ValueError(
            f"The nudge off the middle axis is below the limit of {SMALLEST_NUDGE:g} of the spin. "
            "Use a larger one, or exactly zero."
        )
    return steady


def _separatrix_excess(I: Array, gaps: Array, w: Array, given: tuple[Array, Array, Array]) -> Any:
    """L² − 2EI₂ = I₃(I₃ − I₂)ω₃² − I₁(I₂ − I₁)ω₁², which sets the time between flips.

    In mid-flip the two terms all but cancel. There the difference is taken again in exact
    fractions, from the numbers as they were given.
    """
    above, below = I[2] * gaps[1] * w[2] ** 2, I[0] * gaps[0] * w[0] ** 2
    excess = above - below
    cancels = abs(excess) < 0.003 * above
    if not np.count_nonzero(cancels):
        return excess
    excess = np.array(excess)
    for index in map(tuple, np.argwhere(cancels)):
        moments, residues, omega = ([Fraction(row[index]) for row in rows] for rows in given)
        I1, I2, I3 = (moment + residue for moment, residue in zip(moments, residues, strict=True))
        ratio = I1 * (I2 - I1) * omega[0] ** 2 / (I3 * (I3 - I2) * omega[2] ** 2)
        excess[index] = above[index] * float(1 - ratio)
    return excess[()]

"""Fit Euler's equations, with drag, to one flight, and say how well the moments are known.

The model is ω̇₁ = (I₂ − I₃)/I₁ · ω₂ω₃ − k₁ω₁, and cyclically. Near the separatrix even a small
difference between the three k changes the wait from one flip to the next, so each is fitted.
The parameters are ln(Ix/Iz) and ln(Iy/Iz); ω at time 0, in principal axes; the rotation vector
from those axes to the sensor's; and the three k.
"""

import numpy as np

from ..inputs import Array
from ..mechanics.exact.attitude import free_motions
from ..mechanics.rotations import turn_by
from .air import spins
from .flights import clipped, euler_integrals

RATIOS, SPIN, TILT, DRAG, COUNT = slice(0, 2), slice(2, 5), slice(5, 8), slice(8, 11), 11
# Weak pulls toward a sphere, no tilt and no drag, which matter only where the data say nothing.
PULL = np.diag([0.02, 0.02, 0, 0, 0, 1, 1, 1, 0.2, 0.2, 0.2])
# How far from there a real phone may be, and so the error that the pulls can cause.
LEEWAY = np.array([1.5, 1.5, 0, 0, 0, *np.radians([1.2] * 3), 0.07, 0.07, 0.07])
GAIN_ERROR = 0.005  # of each axis of the sensor; no single toss can reveal it
GUESSES, STARTS = 150, 3
GOOD_MISFIT = 0.04
CORRELATION_TIMES = np.geomspace(0.004, 0.25, 8)  # s
# Only slow noise moves the fit, so the noise is judged from residuals this far apart.
NOISE_SPACING = 0.03  # s
STEP = 1e-7  # for derivatives by differences


def size(omega: Array) -> float:
    """The root-mean-square length of some vectors."""
    return float(np.sqrt((omega**2).sum(axis=1).mean()))


def moments_of(p: Array) -> Array:
    """(Ix, Iy, Iz) with the largest 1, for parameters (..., 11)."""
    logs = np.insert(p[..., RATIOS].clip(-6, 6), 2, 0.0, axis=-1)
    return np.exp(logs - logs.max(axis=-1, keepdims=True))


def readings(p: Array, t: Array) -> Array:
    """What the sensor would read, (N, T, 3), for N rows of parameters stepped together."""
    omega = spins(moments_of(p), p[:, DRAG].clip(-2, 2), p[:, SPIN], t, tolerance=1e-4)
    return omega @ turn_by(p[:, TILT]).mT


def sensitivities(p: Array, t: Array) -> tuple[Array, Array]:
    """The readings (T, 3), and their derivatives by each parameter (11, T, 3)."""
    omega = readings(p + STEP * np.eye(COUNT + 1, COUNT, k=-1), t)
    return omega[0], (omega[1:] - omega[0]) / STEP


def _stepped(p: Array, step: Array) -> Array:
    """Move straight in the ratios: the valley Ix + Iy ≈ Iz is curved in their logarithms."""
    return p + np.r_[np.log1p(step[RATIOS]), step[RATIOS.stop :]]


def refine(p: Array, t: Array, omega: Array) -> tuple[Array, float]:
    """The nearest least-squares minimum, by Gauss–Newton, and its misfit over the spin.

    It stops as soon as the next step promises little, without paying for another integration.
    """
    weights = ~clipped(omega) / size(omega)
    units = np.r_[1, 1, [size(omega)] * 3, [1] * 6]
    step, least = np.zeros(COUNT), np.inf
    for _ in range(12):
        trial = _stepped(p, step)
        model, slopes = sensitivities(trial, t)
        residuals = np.r_[(weights * (model - omega)).ravel(), PULL @ trial]
        if residuals @ residuals >= least:
            step /= 3
            continue
        p, least = trial, residuals @ residuals
        J = np.r_[(weights * slopes).reshape(COUNT, -1).T, PULL]
        step = -np.linalg.lstsq(J, residuals)[0]
        step /= max(1, 2 * np.abs(step / units).max())
        if ((J @ step) ** 2).sum() < 0.02 * least:
            p = _stepped(p, step)
            break
    return p, float(np.sqrt(least / len(t)))


def search(t: Array, omega: Array) -> Array:
    """The best of several minima, started around the moments that a linear fit suggests."""
    # Euler's equations, integrated, are linear in the moments: I₁Δω₁ = (I₂ − I₃)∫ω₂ω₃ dt.
    w, x = (values - values.mean(axis=0) for values in euler_integrals(t, omega))
    rows = w[..., None] * np.eye(3) - x[..., None] * [[0, 1, -1], [-1, 0, 1], [1, -1, 0]]
    I = np.abs(np.linalg.svd(rows.reshape(-1, 3), full_matrices=False)[2][-1]).clip(0.02)

    scatter = np.random.default_rng(0).normal(size=(GUESSES, COUNT))
    guesses = np.zeros_like(scatter)
    guesses[:, RATIOS] = np.log(I[:2] / I[2]) + 0.03 * scatter[:, RATIOS]
    guesses[:, SPIN] = omega[np.abs(t).argmin()] + 0.04 * size(omega) * scatter[:, SPIN]
    few = slice(None, None, len(t) // 16 + 1)
    free, _ = free_motions(moments_of(guesses), guesses[:, SPIN], t[few])
    misses = ((free - omega[few]) ** 2 * ~clipped(omega)[few]).sum(axis=(1, 2))
    minima = []
    for guess in guesses[misses.argsort()[:STARTS]]:
        minima.append(refine(guess, t, omega))
        if minima[-1][1] < GOOD_MISFIT:
            break
    return min(minima, key=lambda minimum: minimum[1])[0]


def standard_errors(p: Array, t: Array, omega: Array) -> Array:
    """Of the three moments, allowing for residuals that are correlated in time.

    Neighbouring residuals are not independent evidence, and the fit hides their slowest part. So
    each trial correlation time is weighed by its restricted likelihood (Patterson and Thompson),
    and gives its own covariance of the least-squares estimate.
    """
    model, slopes = sensitivities(p, t)
    J, pull = slopes.reshape(COUNT, -1).T, (size(omega) * PULL) ** 2
    by_ratio = (moments_of(p + STEP * np.eye(2, COUNT)) - moments_of(p)) / STEP
    leverage = by_ratio.T @ np.linalg.pinv(J.T @ J + pull, hermitian=True)[RATIOS]
    response = (leverage @ J.T).reshape(3, -1, 3)  # of each moment, to each time and axis

    every = max(1, round(NOISE_SPACING / np.median(np.diff(t))))
    columns = np.dstack([*slopes, omega - model])[::every]
    spare = 3 * len(columns) - COUNT
    variances, evidence = [], []
    for time in CORRELATION_TIMES:
        lag = np.abs(t[:, None] - t) / time
        correlation = (1 + lag) * np.exp(-lag) + 0.04 * np.eye(len(t))  # Matérn's, plus white noise
        root = np.linalg.cholesky(correlation[::every, ::every])
        white = np.linalg.solve(root, columns.reshape(len(root), -1))
        pivots = np.diagonal(np.linalg.qr(white.reshape(-1, COUNT + 1), mode="r"))
        logs = np.log(np.abs(pivots) + 1e-300)
        evidence.append(-3 * np.log(root.diagonal()).sum() - logs[:-1].sum() - spare * logs[-1])
        spread = (response * (correlation @ response)).sum(axis=(1, 2))
        variances.append(pivots[-1] ** 2 / spare * spread)
    # A sensor that is found well off square, against the pull, may be much further off still.
    leeway = LEEWAY.copy()
    leeway[TILT] = np.maximum(LEEWAY[TILT], np.linalg.norm(p[TILT]) - np.radians(1.3))
    systematic = np.c_[GAIN_ERROR * (response * model).sum(axis=1), leverage @ pull * leeway]
    weights = np.exp(np.array(evidence) - max(evidence))
    return np.sqrt(weights @ variances / weights.sum() + (systematic**2).sum(axis=1))

"""The whole motion of a free body: ω, and the attitude.

Take space axes with z along L. The last row of the attitude is then L_body/|L|, which the polhode
gives. Join the other two rows into one complex vector, W = row 1 + i·row 2. Jacobi found that

    W ∝ exp(iλt) · (−i θ₃(0) θ₁(u + iα),  i θ₄(0) θ₂(u + iα),  −θ₂(0) θ₄(u + iα)) / θ₄(u)

where sn, cn and dn of α, for the parameter 1 − m, are the greatest values of L_c, L_a and L_b over
|L|. This is the elliptic integral of the third kind for the angle about L, already exponentiated.
No Euler angle appears, so nothing goes wrong when L passes near an axis.
"""

import numpy as np

from ...inputs import Array
from ...numerics.elliptic import inverse_sn
from ...numerics.theta import HARMONICS, cos_and_sin, theta_weights, waves
from ..rotations import turn_at
from .polhode import Polhode, pick, polhode

# Samples are worked in blocks that fit in the processor's cache.
BLOCK = 8192
# On the separatrix u never comes round; by this value the body has settled, to 1e-112.
SEPARATRIX_END = 260.0


def free_motions(moments: Array, omega0: Array, t: Array) -> tuple[Array, Array]:
    """ω (N, T, 3) and R (N, T, 3, 3) of N bodies with diagonal tensors, from R = 1."""
    order = np.ascontiguousarray(moments.argsort(axis=1).T)
    axes = (np.arange(3)[:, None, None] == order).astype(float)
    # An odd reordering is left-handed; reversing all three axes mends it.
    axes *= np.where((order[1] - order[0]) % 3 == 1, 1.0, -1.0)
    ascending = np.take_along_axis(moments.T, order, axis=0)
    spins = np.einsum("in,ijn->jn", np.ascontiguousarray(omega0.T), axes)
    path = polhode(ascending, np.zeros_like(ascending), spins)

    omega, attitude = np.empty((len(moments), len(t), 3)), np.empty((len(moments), len(t), 3, 3))
    omega[path.steady], attitude[path.steady] = steady_motion(omega0[path.steady], t)
    for hyperbolic in (False, True):
        group = np.flatnonzero(~path.steady & ((path.K > path.K_prime) == hyperbolic))
        for start in range(0, len(group), BLOCK // 8):
            some = group[start : start + BLOCK // 8]
            tumble = Tumble(Polhode(*(field.take(some, axis=-1) for field in path)), hyperbolic)
            omega[some], attitude[some] = tumble.motion(axes.take(some, -1), t[:, None], np.eye(3))
    return omega, attitude


def steady_motion(omega0: Array, t: Array) -> tuple[Array, Array]:
    """Constant ω, and the turn about it, for one spin or a stack of them."""
    return np.repeat(omega0[..., None, :], len(t), axis=-2), turn_at(omega0, t)


class Tumble:
    """Jacobi's formulas, for bodies that all use the same form of the theta series."""

    def __init__(self, path: Polhode, hyperbolic: bool) -> None:
        self.path, self.hyperbolic = path, hyperbolic
        K, K_prime = (path.K_prime, path.K) if hyperbolic else (path.K, path.K_prime)
        self.x_per_u = np.pi / (2 * K)
        weights = theta_weights(-np.pi * K_prime / K, hyperbolic)
        self.count = weights.shape[1]

        (a, b, c), (A, _, C) = path.momenta, path.amplitudes
        y = self.x_per_u * inverse_sn(c, a, b)  # α, in the units of x
        even, odd = waves(y, self.count, not hyperbolic)[:, None] * weights
        # cos k(x + iy) = cos kx cosh ky − i sin kx sinh ky; the hyperbolic form has a plus sign.
        sign = 1.0 if hyperbolic else -1.0

        # θ₄, and each entry of the attitude times θ₄, is one sum of cosines or of sines.
        theta2, theta3, theta4 = weights[1:].sum(axis=1)
        self.of_cosines = np.array([
            theta3 * odd[0], -theta2 * even[3],  # Re W_a, Re W_c
            theta4 * even[1],  # Im W_b
            a * theta4 / theta2 * weights[1], c * theta4 / theta3 * weights[2],  # a cn, c dn
            weights[3],
        ])  # fmt: skip
        self.of_sines = np.array([
            -sign * theta4 * odd[1],  # Re W_b
            -theta3 * even[0], -sign * theta2 * odd[3],  # Im W_a, Im W_c
            b * theta3 / theta2 * weights[0],  # b sn
        ])  # fmt: skip

        # At u = 0 axis b is square to L, and so goes round it at the rate ω·L/|L|. That fixes λ.
        phase_per_x = sign * (HARMONICS[: self.count] @ odd[1]) / even[1].sum(axis=0)
        self.precession = a * A + c * C - path.rate * self.x_per_u * phase_per_x
        self.phase_per_half_period = 2 * y

    def in_momentum_axes(self, t: Array) -> Array:
        """The attitude from axes (a, b, c) to axes with z along L, its rows not normalised."""
        path = self.path
        u, phase = path.u0 + path.rate * t, self.precession * t
        if self.hyperbolic:
            # These series hold for |u| ≤ K, so count off the half periods first.
            laps = np.rint(u * pick(path.on_separatrix, 0.0, 0.5 / path.K))
            reach = pick(path.on_separatrix, SEPARATRIX_END, path.K)
            u = (u - 2 * path.K * laps).clip(-reach, reach)
            phase += self.phase_per_half_period * laps
        cosines, sines = waves(self.x_per_u * u, self.count, self.hyperbolic)
        sums = np.empty((11, *u.shape))  # read row by row, the entries are of each kind by turns
        _product(self.of_cosines, cosines, out=sums[0::2])
        _product(self.of_sines, sines, out=sums[1:9:2])
        frame, scale = sums[:9].reshape(3, 3, *u.shape), 1 / sums[10]
        a, b, c = frame[:, 0], frame[:, 1], frame[:, 2]
        c *= scale
        if self.hyperbolic:  # sn and cn change sign each lap
            np.negative(scale, out=scale, where=np.rint(0.5 * laps) != 0.5 * laps)
        a *= scale
        b *= scale
        # W is multiplied by exp(iλt).
        (cos, sin), W, real, imaginary = cos_and_sin(phase), frame[:2], frame[0], frame[1]
        crossed = sin * W
        W *= cos
        real -= crossed[1]
        imaginary += crossed[0]
        return frame

    def motion(self, axes: Array, t: Array, attitude0: Array) -> tuple[Array, Array]:
        """ω ([N,] T, 3) and R ([N,] T, 3, 3) in the body's own axes: R(t) = R(0) F(0)⁻¹ F(t)."""
        path = self.path
        abc = pick(path.circles_least, axes[:, ::-1], axes) * path.signs
        to_omega = abc * (path.amplitudes / path.momenta)
        times = np.concatenate([0 * t[:1], t])
        omega = np.empty((3, len(times), *path.K.shape))
        attitude = np.empty((len(times), *path.K.shape, 3, 3))
        block = max(2, BLOCK // path.K.size)
        for start in range(0, len(times), block):
            frame = self.in_momentum_axes(times[start : start + block])
            if start == 0:
                x, y, z = transpose = frame[:, :, 0].swapaxes(0, 1)
                inverse = transpose / (x * x + y * y + z * z)
                to_space = _product((attitude0 @ abc.reshape(3, -1)).reshape(abc.shape), inverse)
            _product(to_omega, frame[2], out=omega[:, start : start + block])
            _sandwich(to_space, frame, abc, out=attitude[start : start + block])
        return omega[:, 1:].T, attitude[1:].swapaxes(0, -3)


def _product(matrix: Array, columns: Array, out: Array | None = None) -> Array:
    """matrix @ columns, for one body or for each of N."""
    if matrix.ndim == 2:
        return np.matmul(matrix, columns, out)
    return np.einsum("ijn,jtn->itn", matrix, columns, out=out)


def _sandwich(left: Array, middle: Array, right: Array, out: Array) -> None:
    """left @ middle @ rightᵀ at each time, for one body or for each of N."""
    if left.ndim == 2:
        both = (left[:, None, :, None] * right[:, None]).reshape(9, 9)
        np.matmul(middle.reshape(9, -1).T, both.T, out=out.reshape(-1, 9))
    else:
        half = np.einsum("ijn,jktn->iktn", left, middle)
        out[:] = np.einsum("iktn,lkn->iltn", half, right).transpose(2, 3, 0, 1)

"""Manakov's conserved quantities of a free body in n dimensions."""

import numpy as np

from ..inputs import Array
from .motion import Motion


def manakov_integrals(motion: Motion) -> dict[tuple[int, int], Array]:
    """The coefficients of tr (μ + hD²)ᵏ that depend on μ, at each sample time.

    The key (k, j) names the coefficient of hʲ, for 2 ≤ k ≤ n; so (2, 0) is tr μ², and (3, 1) is
    3 tr μ²D². A coefficient with an odd number of factors μ vanishes, and is left out.

    >>> import rbcourse as rb
    >>> motion = rb.solve(rb.Body.from_moments([2, 3, 4]), [1, 1, 1], t=[0, 5])
    >>> manakov_integrals(motion)[2, 0]  # −2 L²
    array([-58., -58.])
    """
    inertia = motion.system.free_inertia
    if inertia is None:
        raise ValueError("Manakov's integrals are conserved only with no torque, wheel or damper.")
    D, spin = inertia.dyadic, motion.omega_matrix
    mu, D_squared = spin @ D + D @ spin, D @ D
    power = [mu, np.broadcast_to(D_squared, mu.shape)]  # the coefficients of (μ + hD²)ᵏ
    integrals: dict[tuple[int, int], Array] = {}
    for k in range(2, len(D) + 1):
        same, raised = [term @ mu for term in power], [term @ D_squared for term in power]
        power = [same[0], *map(np.add, same[1:], raised), raised[-1]]
        integrals |= {(k, j): np.linalg.trace(power[j]) for j in range(k % 2, k - 1, 2)}
    return integrals

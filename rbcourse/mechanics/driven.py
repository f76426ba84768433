"""Quick rates for a body under somebody's torque or motor function.

Such a function is called for one state at a time, and at that size NumPy's calls cost far more
than their arithmetic. But the rates are quadratic in the state and in what the functions return,
so their coefficients can be read off the system once, and then applied in two calls.
"""

import numpy as np

from ..inputs import Array
from ..numerics.flow import Flow
from ..numerics.lsoda import Rates
from ..numerics.quadratic import read_tensor
from .layout import Layout
from .system import System


def quick_rates(system: System, flow: Flow, layout: Layout) -> Rates:
    """`flow.rates` for one state. Each call may overwrite the last one's result."""
    flow.rates(flow.begin, flow.start)  # checks what the functions return, units included
    if system.depends_on_time:
        return flow.rates
    functions, size = system.functions, len(flow.start)
    torque_size = system.sizes(flow.speed, ())[2] * flow.speed
    sizes = np.r_[1, flow.sizes, np.full(3 * len(functions), torque_size)]
    rate_sizes = flow.sizes * flow.speed

    def rates_given(t: Array, rows: Array) -> Array:
        rows = rows * sizes[1:]
        known = system.without_functions(rows[:, size:])
        return layout.rates(known, flow.begin + t, rows[:, :size]) / rate_sizes

    Q = read_tensor(rates_given, len(sizes) - 1, flow.end - flow.begin, flow.round_off)
    if Q is None:
        return flow.rates
    count = 1 + np.flatnonzero(Q.any(axis=(1, 2))).max(initial=0)  # the later rows are empty
    unscaled = Q[:count] * rate_sizes / sizes[:, None] / sizes[:count, None, None]
    z = np.ones(len(sizes))  # 1, the state, and what each function returns
    state, firsts, halves = z[1 : size + 1], z[:count], np.empty((count, size))
    tensor, flat, slope = np.hstack(list(unscaled)), halves.ravel(), np.empty(size)
    omega, R, *h = layout.split(state)
    calls = [
        (f.function, h if "h" in f.parameters else [], slot, f.checked)
        for f, slot in zip(functions, z[size + 1 :].reshape(-1, 3), strict=True)
    ]

    def rates(t: float, y: Array) -> Array:
        state[...] = y
        for function, h, slot, checked in calls:
            if h:
                value = function(t, omega.copy(), R.copy(), h[0].copy())
            else:
                value = function(t, omega.copy(), R.copy())
            try:
                slot[...] = value if len(value) == 3 else checked(t, value)
            except (TypeError, ValueError):
                slot[...] = checked(t, value)
        z.dot(tensor, flat)
        return firsts.dot(halves, slope)

    return rates

"""Time rbcourse's solvers beside SciPy's and heyoka's: python benchmarks/solvers.py

Every peer gets tolerance 1e-12 and a lean right-hand side, and heyoka's compile time is left out.
A time is the best of several interleaved rounds. An error is the largest over R and ω/|ω|, against
heyoka in extended precision. heyoka comes from: pip install --only-binary :all: heyoka
"""

import subprocess
import sys
import time
import tracemalloc
from functools import partial

import numpy as np
from peers import (
    Problem,
    dop853,
    extended,
    heyoka_batch,
    heyoka_grid,
    in_ellipse,
    in_orbit,
    lsoda,
    with_drag,
    with_wheels,
)
from peers import free_3d as free_3d_rates
from peers import free_nd as free_nd_rates
from peers import heavy as heavy_rates

import rbcourse as rb

SAMPLES = 2001
MOMENTS = [2, 3, 4]
SECONDS_PER_ROW = 2.0


def free_3d(moments, omega0, end, samples=SAMPLES):
    body, t = rb.Body.from_moments(moments), np.linspace(0, end, samples)
    problem = Problem(free_3d_rates(moments), np.r_[omega0, np.eye(3).ravel()], t, spins=3)
    return lambda: rb.solve(body, omega0, t), problem


def free_nd(n, end, samples=SAMPLES):
    random = np.random.default_rng(n)
    spreads, spin = random.uniform(1, 3, n), np.triu(random.normal(size=(n, n)), 1)
    spin = (spin - spin.T) / np.sqrt(n)
    body, t = rb.Body.from_dyadic(np.diag(spreads)), np.linspace(0, end, samples)
    problem = Problem(free_nd_rates(spreads), np.r_[spin.ravel(), np.eye(n).ravel()], t, n * n)
    return lambda: rb.solve(body, spin, t), problem


def heavy_top(nutations, samples=SAMPLES):
    body = rb.Body.from_moments([1e-4, 1e-4, 1.6e-4], mass=0.1)
    gravity, omega0, tilt = rb.Gravity([0, 0, -0.03]), [2, -6, 120], rb.rotation([0.5, 0, 0])
    moments = body.inertia_tensor_about(gravity.pivot).diagonal()
    t = np.linspace(0, nutations * 2 * np.pi * moments[0] / (moments[2] * omega0[2]), samples)
    problem = Problem(heavy_rates(moments, 0.1 * 9.81 * 0.03), np.r_[omega0, tilt.ravel()], t, 3)
    return lambda: rb.solve(body, omega0, t, tilt, gravity), problem


def forced(rates, **options):
    """The general tumble, with a torque or wheels."""
    body, t = rb.Body.from_moments(MOMENTS), np.linspace(0, 50, SAMPLES)
    problem = Problem(rates, np.r_[1, 1, 1, np.eye(3).ravel()], t, spins=3)
    return lambda: rb.solve(body, [1, 1, 1], t, **options), problem


def libration(rate, e=0.0, end=50):
    body, t = rb.Body.from_moments(MOMENTS), np.linspace(0, end, SAMPLES)
    omega0, tilt = [0.02, 0.01, 1.1 * rate], rb.rotation([0.1, -0.15, 0.2])
    rates = in_ellipse(MOMENTS, rate, e) if e else in_orbit(MOMENTS, rate)
    problem = Problem(rates, np.r_[omega0, tilt.ravel(), 1, 0], t, spins=3)
    return lambda: rb.solve(body, omega0, t, tilt, rb.GravityGradient(rate, e)), problem


def many_bodies(count):
    random = np.random.default_rng(0)
    spreads = random.uniform(0.1, 1, (count, 3))
    return spreads.sum(axis=1, keepdims=True) - spreads, random.normal(size=(count, 3))


def race(runners):
    """The best time and the result of each runner, taking turns so that all meet the same load."""
    best, results, start = dict.fromkeys(runners, np.inf), {}, time.perf_counter()
    while time.perf_counter() - start < SECONDS_PER_ROW:
        for name, run in runners.items():
            turn = time.perf_counter()
            while time.perf_counter() - turn < 0.05:
                before = time.perf_counter()
                results[name] = run()
                best[name] = min(best[name], time.perf_counter() - before)
    return best, results


def report(title, runners, truth, spins):
    best, results = race(runners)
    ours = results["rbcourse"]
    spin = ours.spin if isinstance(ours, rb.Motion) else ours.omega
    parts = spin.reshape(len(truth), -1), ours.attitude.reshape(len(truth), -1)
    results["rbcourse"] = np.hstack(parts)
    truth = truth[:, : results["rbcourse"].shape[1]]
    scale = np.ones_like(truth)
    scale[:, :spins] = np.abs(truth[:, :spins]).max(axis=1, keepdims=True)
    print(title)
    for name, seconds in best.items():
        error = np.abs((results[name][:, : truth.shape[1]] - truth) / scale).max()
        ratio = "" if name == "rbcourse" else f"{seconds / best['rbcourse']:10.2f}× ours"
        print(f"  {name:9}{1e3 * seconds:11.3f} ms   error {error:7.1e}{ratio}", flush=True)


def compare(title, ours, problem, slow_peers=True):
    peers = {"heyoka": heyoka_grid, "odeint": lsoda, "DOP853": dop853}
    peers = peers if slow_peers else {"heyoka": heyoka_grid}
    runners = {"rbcourse": ours} | {name: peer(problem) for name, peer in peers.items()}
    report(title, runners, extended(problem), problem.spins)


def compare_many(count):
    moments, omega0 = many_bodies(count)
    runners = {
        "rbcourse": lambda: rb.solve_many(moments, omega0, [50.0]),
        "heyoka": heyoka_batch(moments, omega0, 50.0),
    }
    truth = heyoka_batch(moments, omega0, 50.0, precise=True)()
    report(f"{count:,} bodies at t = 50", runners, truth, spins=3)


def scaling(title, make):
    """How time and peak memory grow when the work is ten times larger."""
    costs = []
    for size in (1, 10):
        run = make(size)
        seconds = race({"": run})[0][""]
        tracemalloc.start()
        run()
        costs.append(np.array([seconds, tracemalloc.get_traced_memory()[1]]))
        tracemalloc.stop()
    print("  {:14} time ×{:.1f}, peak memory ×{:.1f}".format(title, *(costs[1] / costs[0])))


def first_answers():
    scripts = {
        "rbcourse": "import rbcourse as rb\n"
        "rb.solve(rb.Body.from_moments([1, 2, 3]), [0.01, 1, 0], range(51))",
        "odeint": "import peers; peers.lsoda(peers.FLIP)()",
        "heyoka": "import peers; peers.heyoka_grid(peers.FLIP)()",
    }
    print("First answer in a fresh process")
    best, _ = race(
        {
            name: lambda script=script: subprocess.run(
                [sys.executable, "-c", script], check=True, cwd=sys.path[0]
            )
            for name, script in scripts.items()
        }
    )
    for name, seconds in best.items():
        print(f"  {name:9}{1e3 * seconds:11.0f} ms")


def main():
    compare("Free 3-D, the flip, t ≤ 50", *free_3d([1, 2, 3], [0.01, 1, 0], 50))
    compare("Free 3-D, a general tumble, t ≤ 50", *free_3d([2, 3, 4], [1, 1, 1], 50))
    compare("Free 3-D, the flip, t ≤ 5,000", *free_3d([1, 2, 3], [0.01, 1, 0], 5000))
    compare_many(10_000)
    compare("Free 4-D, t ≤ 50", *free_nd(4, 50))
    compare("Free 8-D, t ≤ 50", *free_nd(8, 50))
    compare("Heavy top, 20 nutations", *heavy_top(20))
    compare("Heavy top, 2,000 nutations", *heavy_top(2000), slow_peers=False)
    drag, h = with_drag(MOMENTS, 0.01), [0.1, 1.5, 0]
    compare("Drag, t ≤ 50", *forced(drag, torque=rb.Drag(0.01)))
    compare("Wheels, t ≤ 50", *forced(with_wheels(MOMENTS, h), wheels=rb.Wheels(h)))
    compare("Circular gravity gradient, t ≤ 50", *libration(1.0))
    compare("Gravity gradient at eccentricity 0.05, t ≤ 50", *libration(1.0, 0.05))
    compare("Gravity gradient at eccentricity 0.5, t ≤ 10", *libration(1.0, 0.5, end=10))
    compare("Drag as a function, t ≤ 50", *forced(drag, torque=lambda t, w, R: -0.01 * w))
    print("Ten times the run and ten times the output")
    scaling("Free 3-D", lambda k: free_3d([2, 3, 4], [1, 1, 1], 50 * k, SAMPLES * k)[0])
    scaling("Many bodies", lambda k: partial(rb.solve_many, *many_bodies(10_000 * k), [50.0]))
    scaling("Free 8-D", lambda k: free_nd(8, 50 * k, SAMPLES * k)[0])
    scaling("Heavy top", lambda k: heavy_top(20 * k, SAMPLES * k)[0])
    first_answers()


if __name__ == "__main__":
    main()

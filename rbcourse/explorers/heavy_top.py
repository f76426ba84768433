"""A toy top on a fixed pivot, beside the effective potential in which its tilt swings."""

import numpy as np

from ..inputs import Array
from ..mechanics.angles import degrees_from_axis
from ..mechanics.body import Body
from ..mechanics.motion import Motion
from ..mechanics.rotations import rotation
from ..mechanics.solvers import solve
from ..mechanics.torques import Gravity
from ..scenes.colors import AXIS, GREY, INK, MOMENTUM
from ..scenes.controls import Slider
from ..scenes.motions import body_scale, scaled
from ..scenes.scene import Scene

TOP = Body.top()
GRAVITY = Gravity(pivot=-TOP.centre)
I1, _, I3 = TOP.inertia_tensor_about(GRAVITY.pivot).diagonal()
MGL = TOP.mass * GRAVITY.g * TOP.centre[2]
TIMES = np.linspace(0, 1.0, 1201)

CONTROLS = {
    "spin": Slider(0, 200, step=5, label="Spin ω₃ (rad/s)"),
    "tilt": Slider(1, 120, step=1, label="Starting tilt (°)"),
    "push": Slider(-15.0, 50.0, step=0.5, label="Push dφ/dt (rad/s)"),
}
PRESETS = {
    "Cusps": {},
    "Loops": {"push": -6.0},
    "Waves": {"push": 4.0},
    "Slow and steady": {"push": 7.0},
    "Fast and steady": {"push": 45.0},
    "Sleeping": {"spin": 110, "tilt": 2},
    "Waking": {"spin": 80, "tilt": 2},
}


def scene(spin: float = 120, tilt: float = 35, push: float = 0.0) -> Scene:
    """The top is let go `tilt` degrees from upright, its axis going round at the rate `push`."""
    start = np.radians(tilt)
    omega0 = [-push * np.sin(start), 0, spin]
    motion = solve(TOP, omega0, TIMES, rotation([0, start, 0]), GRAVITY)
    e3 = motion.attitude[:, :, 2]
    sine = np.hypot(e3[:, 0], e3[:, 1])
    theta = degrees_from_axis(e3, 2)
    phi_dot = np.cross(e3, np.cross(motion.omega_space, e3))[:, 2] / sine**2
    margin = max(0.4 * np.ptp(theta), 5)
    window = max(np.floor(theta.min() - margin), 0), min(np.ceil(theta.max() + margin), 180)

    picture = Scene(TIMES, seconds=25, still=0.97)
    picture.alt = (
        "A toy top on a pivot, with the path of its axis. Beside it, the effective potential is "
        "a well, and a dot at the height of the energy swings between the walls."
    )
    _draw_top(picture, motion)
    _draw_well(picture, motion, theta, window)
    picture.plot({"": theta}, "Tilt θ (°)", [AXIS[2]], limits=window)
    rates = np.clip([min(phi_dot.min(), 0) - 2, max(phi_dot.max(), 0) + 2], -80, 80)
    picture.plot({"": phi_dot}, "Precession dφ/dt (rad/s)", [INK], limits=tuple(rates))
    picture.readout("Tilt", f"{theta.min():.1f}° to {theta.max():.1f}°")
    picture.readout("Gyroscope rate, Mgℓ/L₃", f"{MGL / (I3 * spin):.3g} rad/s" if spin else "none")
    picture.readout("Sleeps above", 2 * np.sqrt(I1 * MGL) / I3, "rad/s", digits=3)
    return picture


def effective_potential(theta: Array, motion: Motion) -> Array:
    """V(θ) = (L_z − L₃ cos θ)²/(2I₁ sin²θ) + Mgℓ cos θ."""
    Lz, L3 = motion.momentum_space[0, 2], motion.momentum_body[0, 2]
    return (Lz - L3 * np.cos(theta)) ** 2 / (2 * I1 * np.sin(theta) ** 2) + MGL * np.cos(theta)


def _draw_top(picture: Scene, motion: Motion) -> None:
    e3, scale = motion.attitude[:, :, 2], body_scale(TOP, 0.7, GRAVITY.pivot)
    middle = (max(e3[:, 2].max(), 0.6) + min(e3[:, 2].min(), 0)) / 2
    panel = picture.panel("Space view", eye=(0.6, -5, 1.0), centre=[0, 0, middle])
    panel.plane([0, 0, 1], 0.2, centre=[0, 0, -0.18])
    panel.rod([0, 0, -0.18], [0, 0, 0], GREY, width=3)
    panel.curve(np.outer([0, 1.1], [0, 0, 1]), GREY, width=1, dashed=True)
    top = panel.frame(motion.attitude)
    top.frame(origin=scale * TOP.centre).body(TOP, scale)
    top.point(scale * (TOP.centre + np.array([0.024, 0, 0.005])), color=AXIS[0])  # shows the spin
    top.rod([0, 0, 0], [0, 0, 1], AXIS[2], width=1.6)
    top.point([0, 0, 1], "3", AXIS[2])
    panel.trail(e3, AXIS[2])
    panel.arrow(scaled(motion.momentum_space, 1.25), "L", MOMENTUM, width=2)


def _draw_well(picture: Scene, motion: Motion, theta: Array, window: tuple[float, float]) -> None:
    """A graph of V against θ in degrees, scaled to fill a square, with a dot at (θ, E′)."""
    angles = np.linspace(*window, 802)[1:-1]  # V may be infinite at either pole
    V = effective_potential(np.radians(angles), motion)
    level = motion.energy[0] - I3 * motion.omega[0, 2] ** 2 / 2
    height = max(1.8 * (level - V.min()), min(V[0], V[-1]) - V.min())

    def place(angle: Array, energy: Array | float) -> Array:
        x, y = (angle - window[0]) / np.ptp(window), (energy - V.min()) / height
        return np.c_[1.7 * x - 0.85, 1.35 * y - 0.6 + 0 * x]

    panel = picture.panel("Effective potential", dimension=2, radius=1.0)
    panel.curve([(-0.85, 0.8), (-0.85, -0.72), (0.85, -0.72)], GREY, width=1)
    for x, text in ((-0.85, f"{window[0]:.0f}°"), (0, "θ"), (0.85, f"{window[1]:.0f}°")):
        panel.label([x, -0.85], text)
    panel.label([-0.85, 0.9], "V")
    panel.curve(place(angles, V)[V - V.min() <= height], INK, width=2)
    line = place(np.array(window), level)
    panel.curve(line, GREY, dashed=True)
    panel.label(line[1] + [0.1, 0], "E′")
    panel.point(place(theta, level), color=AXIS[2], size=6)

"""A body with a ball in oil at its centre, which loses energy while L stays fixed."""

import numpy as np

from ..geometry.shapes import ellipsoid_mesh
from ..mechanics.angles import degrees_from_axis
from ..mechanics.body import Body
from ..mechanics.damper import solve_damped
from ..scenes.colors import AXIS, GREY, INK, MOMENTUM
from ..scenes.controls import Choice, Slider
from ..scenes.frames import upright
from ..scenes.motions import space_view
from ..scenes.scene import Scene
from ..scenes.text import subscript

TIMES = np.linspace(0, 180, 1501)
# Each shell, and the axis (counted from 0) near which it is spun.
SHELLS = {
    "pencil": (Body.cylinder(1, 7.5), 2),
    "coin": (Body.cylinder(1, 0.4), 2),
    "brick": (Body.box([3.2, 1.6, 0.7]), 0),
}
BALL = 0.2  # the ball's moment, as a fraction of the shell's greatest: far more than a real one's
BALL_DRAWN = ellipsoid_mesh([0.13] * 3, segments=16)
THICKEST = 10**0.8  # the steps shorten as the grip grows, and a thicker oil would slow the slider

CONTROLS = {
    "shape": Choice({name.capitalize(): name for name in SHELLS}, label="Shape"),
    "tilt": Slider(1, 85, step=1, label="Tilt at the start (°)"),
    "grip": Slider(0.001, THICKEST, log=True, step=0.1, label="Grip of the oil, k"),
}
PRESETS = {
    "Like Explorer 1": {},
    "Thin oil": {"grip": 0.001},
    "Thick oil": {"grip": THICKEST},
    "Wobbling coin": {"shape": "coin", "tilt": 60, "grip": 1},
    "Brick": {"shape": "brick", "tilt": 10},
}


def scene(shape: str = "pencil", tilt: float = 3, grip: float = 10**-0.5) -> Scene:
    """Unit spin, with the shell's axis `tilt` degrees from L. `grip` is k = c/I₀."""
    shell, axis = SHELLS[shape]
    ball = BALL * shell.principal_moments[-1]
    locked = shell.inertia_tensor.diagonal() + ball
    direction = np.zeros(3)
    direction[[axis, 1]] = np.cos(np.radians(tilt)), np.sin(np.radians(tilt))
    omega0 = direction / locked / np.linalg.norm(direction / locked)
    motion = solve_damped(shell, omega0, TIMES, ball, grip * ball, upright(direction))
    size = np.linalg.norm(motion.momentum_body, axis=1)
    unit = motion.momentum_body / size[:, None]
    angle = degrees_from_axis(unit, axis)

    picture = Scene(TIMES, seconds=45, still=61)
    picture.alt = (
        f"A spinning {shape} that loses energy. In space L stays fixed. In the body, L winds over "
        "its sphere toward spin about the greatest moment, as the energy falls toward its floor."
    )
    space = space_view(picture, motion, trail=None, opacity=0.45).space
    space.mesh(BALL_DRAWN, GREY)
    space.trail(motion.attitude[:, :, axis], AXIS[axis], duration=60, width=1.2)
    sphere = picture.panel("Body view: the momentum sphere")
    sphere.sphere(1)
    sphere.axes(1.25)
    sphere.arrow(unit, "L", MOMENTUM)
    sphere.trail(unit, MOMENTUM)

    floor = size**2 / (2 * locked.max())
    energy = motion.energy / floor
    picture.plot({"E": energy, "least": 1}, "Energy ÷ the least possible", [INK, GREY], ["least"])
    name = f"e{subscript(axis + 1)} from L"
    picture.plot({"": angle}, f"Angle of {name} (°)", [AXIS[axis]], limits=(0, 135))
    picture.readout("|L| ÷ its first value", size / size[0])
    picture.readout("Energy lost", 100 * (1 - energy / energy[0]), "%", digits=3)
    picture.readout(name, angle, "°", digits=3)
    return picture

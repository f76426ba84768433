"""A satellite on a circular orbit, turned by the gravity gradient and steadied by a wheel."""

from itertools import permutations

import numpy as np

from ..mechanics.angles import degrees_from_axis
from ..mechanics.body import Body
from ..mechanics.orbits import GravityGradient
from ..mechanics.rotations import rotation
from ..mechanics.solvers import solve
from ..mechanics.wheels import Wheels
from ..scenes.colors import AXIS, GREY, INK, MOMENTUM, OMEGA
from ..scenes.controls import Choice, Slider
from ..scenes.frames import CIRCLE, Frame
from ..scenes.scene import Scene

ORBITS = np.linspace(0, 5, 901)
MOMENTS = {f"{a}, {b}, {c}": (a, b, c) for a, b, c in permutations((2, 5, 6))}
WHEEL = Body.cylinder(0.2, 0.06)
WHEEL_DRAWN_RATE = 0.6  # for each unit of h: a real wheel turns too fast to follow

CONTROLS = {
    "moments": Choice(list(MOMENTS), label="Moments I₁, I₂, I₃"),
    "pitch": Slider(0, 85, step=1, label="Pitch at the start (°)"),
    "tip": Slider(0, 20, step=1, label="Tip at the start (°)"),
    "wheel": Slider(-10, 10, step=0.5, label="Wheel, h ÷ n"),
}
PRESETS = {
    "Long axis up": {},
    "Long axis forward": {"moments": "5, 2, 6", "pitch": 1, "tip": 0},
    "Broad face forward": {"moments": "2, 6, 5", "pitch": 5},
    "The same, with a wheel": {"moments": "2, 6, 5", "pitch": 5, "wheel": 6},
}


def scene(moments: str = "2, 5, 6", pitch: float = 25, tip: float = 2, wheel: float = 0.0) -> Scene:
    """The orbit has the rate n = 1, and the satellite starts at rest in the orbit's axes."""
    t = 2 * np.pi * ORBITS
    body, orbit = Body.from_moments(MOMENTS[moments]), GravityGradient(1)
    start = rotation([0, 0, np.radians(pitch)]) @ rotation([np.radians(tip), 0, 0])
    wheels = Wheels([0, 0, wheel])
    R = solve(body, start[2], t, start, orbit, wheels=wheels, allow_sensitive=True).attitude
    relative = rotation([0, 0, 1], -t) @ R
    # Rounded, or at rest in the orbit's axes round-off would fill the plot.
    lean, tilt = (degrees_from_axis(relative[:, :, axis], axis).round(9) for axis in (0, 2))

    picture = Scene(ORBITS, seconds=40, still=0)
    picture.alt = (
        "A box-shaped satellite with a wheel goes round a planet. Beside it, the same satellite is "
        "seen from axes that go round with it, in which it swings about the vertical, or tumbles."
    )
    space = picture.panel("Space view", eye=(1.5, -4, 4), radius=1.15)
    space.sphere(0.4, "#8FB8DE", opacity=1, sections=False)
    space.curve(np.c_[CIRCLE, 0 * CIRCLE[:, 0]], dashed=True)
    space.rod(0.4 * orbit.position(t), orbit.position(t))
    _draw_satellite(space.frame(R, orbit.position(t)), body, 0.4, opacity=1)

    # This view stands the orbit's x axis on end, so that the planet is below.
    riding = picture.panel("Riding along: the planet is below", eye=(5, -2.8, 1.2), radius=1.25)
    local = riding.frame(np.array([[0, 0, 1], [0, -1, 0], [1, 0, 0]]))
    for axis, name in zip(np.eye(3), ("up", "forward", "normal"), strict=True):
        local.arrow(0.3 * axis, name, GREY, start=(1.0, 1.05, 1.5) * axis, width=1.2)
    craft = local.frame(relative)
    _draw_satellite(craft, body, 1.3, opacity=0.35)
    craft.axes(0.9)
    rotor = craft.frame(rotation([0, 0, WHEEL_DRAWN_RATE * wheel], t))
    rotor.body(WHEEL, color=OMEGA)
    rotor.point([0.14, 0, 0.04], color=INK, size=2.5)
    if wheel:
        craft.arrow([0, 0, 0.075 * wheel], "h", MOMENTUM)

    angles = {"e₁ from up": lean, "e₃ from the normal": tilt}
    picture.plot(angles, "Angles (°), against orbits", [AXIS[0], AXIS[2]])
    I1, I2, I3 = MOMENTS[moments]
    swing = f"{np.sqrt(I3 / (3 * (I2 - I1))):.3g} orbits" if I2 > I1 else "unstable"
    picture.readout("A small swing in pitch", swing)
    picture.readout("Greatest angle of e₁", lean.max(), "°", digits=3)
    picture.readout("Greatest angle of e₃", tilt.max(), "°", digits=3)
    return picture


def _draw_satellite(frame: Frame, body: Body, length: float, opacity: float) -> None:
    """The uniform box that has the body's moments."""
    sides = np.sqrt(body.dyadic.diagonal())
    frame.body(Body.box(length * sides / sides.max()), opacity=opacity)

"""A free body with a wheel along its spin, which decides whether the spin is stable."""

import numpy as np

from ..mechanics.angles import degrees_from_axis
from ..mechanics.body import Body
from ..mechanics.solvers import solve
from ..mechanics.wheels import Wheels
from ..scenes.colors import AXIS, MOMENTUM, OMEGA
from ..scenes.controls import Choice, Slider
from ..scenes.motions import space_view
from ..scenes.scene import Scene

TIMES = np.linspace(0, 60, 601)
NUDGE = 0.03
WHEEL = Body.cylinder(0.2, 0.06)
MOMENTS = {"least": (3, 4, 2), "intermediate": (2, 4, 3), "greatest": (2, 3, 4)}

CONTROLS = {
    "axis": Choice({f"{name} of {I}": name for name, I in MOMENTS.items()}, label="Axis 3 is the"),
    "wheel": Slider(-2.5, 2.5, step=0.1, label="Wheel, h"),
}
PRESETS = {
    "A slow wheel": {},
    "A fast wheel": {"wheel": 1.5},
    "A reversed wheel": {"wheel": -1.5},
    "Greatest moment, reversed wheel": {"axis": "greatest", "wheel": -1.5},
}


def scene(axis: str = "intermediate", wheel: float = 0.5) -> Scene:
    """The body spins at the rate 1 about axis 3, which is also the wheel's axle."""
    moments, wheels = MOMENTS[axis], Wheels([0, 0, wheel])
    body = Body.from_moments(moments)
    motion = solve(body, [NUDGE, 0, 1], TIMES, wheels=wheels, allow_sensitive=True)
    unit = motion.momentum_body / np.linalg.norm(motion.momentum_body[0])
    angle = degrees_from_axis(unit, 2)

    picture = Scene(TIMES, seconds=24, still=12)
    picture.alt = (
        "A spinning body with a wheel inside. On the momentum sphere, L stays close to axis 3 if "
        "the spin is stable, and otherwise makes a wide loop."
    )
    space_view(picture, motion, trail=2, opacity=0.45).body.body(WHEEL, color=OMEGA)
    sphere = picture.panel("Body view: the momentum sphere")
    sphere.sphere(1)
    sphere.axes(1.25)
    sphere.arrow(unit, "L", MOMENTUM)
    sphere.trail(unit, MOMENTUM)
    picture.plot({"": angle}, "Angle of e₃ from L (°)", [AXIS[2]], limits=(0, 180))

    I1, I2, I3 = moments
    L = I3 + wheel
    p_squared = round((L - I1) * (I2 - L) / (I1 * I2), 12)
    picture.readout("Effective moment", L)
    picture.readout("p²", p_squared, digits=3)
    verdict = "grows" if p_squared > 0 else "oscillates" if p_squared < 0 else "is on the boundary"
    picture.readout("A small nudge", verdict)
    return picture

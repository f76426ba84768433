"""Two equal tops start with equal torques. One torque is fixed in the body, the other in space."""

import numpy as np

from ..mechanics.angles import degrees_from_axis
from ..mechanics.body import Body
from ..mechanics.solvers import solve
from ..mechanics.torques import BodyTorque, SpaceTorque
from ..scenes.colors import AXIS, MOMENTUM, TORQUE
from ..scenes.controls import Slider
from ..scenes.motions import body_scale, scaled
from ..scenes.scene import Scene

TIMES = np.linspace(0, 24, 901)
TITLES = ("Torque fixed in the body", "Torque fixed in space")

CONTROLS = {
    "spin": Slider(0.0, 3.0, step=0.1, label="Spin ω₃"),
    "torque": Slider(0.01, 0.06, step=0.01, label="Torque |τ|/I₁"),
    "ratio": Slider(0.4, 1.9, step=0.05, label="Shape I₃/I₁"),
}
PRESETS = {
    "Spinning": {},
    "Twice as fast": {"spin": 3.0},
    "No spin": {"spin": 0.0, "torque": 0.02},
    "Equal moments": {"ratio": 1.0},
    "Oblate": {"ratio": 1.6, "spin": 0.8, "torque": 0.05},
}


def scene(spin: float = 1.5, torque: float = 0.04, ratio: float = 0.5) -> Scene:
    """A cylinder with I₁ = 1 and I₃ = `ratio`, upright at first, with the torque along axis 1."""
    body = Body.cylinder(1, np.sqrt(6 / ratio - 3), mass=2 * ratio)
    torques = BodyTorque([torque, 0, 0]), SpaceTorque([torque, 0, 0])
    motions = [solve(body, [0, 0, spin], TIMES, torque=each) for each in torques]
    momenta = np.array([motion.momentum_space for motion in motions])
    arrows = scaled(momenta, 2.0)  # one scale for both panels
    limits = (momenta.min() - 0.1 * momenta.max(), 1.1 * momenta.max())
    height = (max(arrows[..., 2].max(), 0.7) + min(arrows[..., 2].min(), -0.5)) / 2

    picture = Scene(TIMES, seconds=20, still=18.6)
    picture.alt = (
        "Two equal tops, seen from space. On the left the torque turns with the body. On the "
        "right it is fixed in space, and the tip of L moves along a straight line."
    )
    for k, motion in enumerate(motions):
        R, L = motion.attitude, arrows[k]
        middle = [(L[:, 0].min() + L[:, 0].max()) / 2, 0, height]
        panel = picture.panel(TITLES[k], eye=(0.6, -5, 1.8), radius=1.45, centre=middle)
        top = panel.frame(R)
        top.body(body, body_scale(body, 0.38))
        top.axes([0.55, 0.55, 0.68])
        panel.trail(0.68 * R[:, :, 2], AXIS[2], width=1.2)
        panel.arrow(L, color=MOMENTUM)
        panel.label(L + np.array([0, 0, 0.17]), "L", MOMENTUM)  # above the trail and the torque
        panel.trail(L, MOMENTUM)
        # The torque is the velocity of the tip of L, so it is drawn from there.
        pull = (R @ torques[k].on(body, TIMES, motion.omega, R)[..., None])[..., 0]
        panel.arrow(scaled(pull, 0.45), "τ", TORQUE, start=L)

        picture.plot(dict(zip("xyz", momenta[k].T, strict=True)), "L, in space axes", limits=limits)
        tilt = degrees_from_axis(R[:, :, 2], 2)
        picture.readout(f"Greatest tilt, {('left', 'right')[k]}", tilt.max(), "°", digits=3)
    return picture

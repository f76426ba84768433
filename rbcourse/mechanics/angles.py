"""Angles read off a motion: a tilt, or Euler angles that are continuous in time."""

from __future__ import annotations

import re
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import inputs
from ..inputs import Array

if TYPE_CHECKING:
    from .motion import Motion

LARGEST_STEP = 0.8  # radians between samples, in the attitude or in any angle
# Within this angle of gimbal lock, only the sum or the difference of the outer angles is known.
LOCKED = 1e-6


def degrees_from_axis(vectors: Array, axis: int) -> Array:
    """Of each 3-vector, (T, 3). An arccosine would turn round-off into a millionth of a degree."""
    across = np.hypot(vectors[:, axis - 1], vectors[:, axis - 2])
    return np.degrees(np.arctan2(across, vectors[:, axis]))


def as_rotation(attitude: Array) -> Any:
    from scipy.spatial.transform import Rotation

    if attitude.shape[-1] != 3:
        raise ValueError("SciPy's Rotation, and Euler angles, are for three dimensions only.")
    return Rotation.from_matrix(np.array(attitude))


def euler_angles(motion: Motion, axes: str) -> Array:
    """The angles at the motion's times. Turns between them are counted on finer samples."""
    if not (isinstance(axes, str) and re.fullmatch(r"(?!.*(.)\1)([XYZ]{3}|[xyz]{3})", axes)):
        raise ValueError(
            'Name three axes, no two neighbours alike: "ZXZ" for body axes, "zxz" for space axes.'
        )
    fine = motion
    for _ in range(12):
        angles, locked = _angles(fine.attitude, axes)
        speed = np.linalg.norm(fine.omega, axis=1)
        turned = np.maximum(speed[1:], speed[:-1]) * np.diff(fine.t)
        # Near gimbal lock the outer angles swing far faster than the body turns.
        swings = (np.abs(_wrapped(np.diff(angles, axis=0))).max(axis=1) > LARGEST_STEP) & (
            (turned > LOCKED) & ~locked[1:] & ~locked[:-1]
        )
        pieces = np.maximum(np.ceil(turned / LARGEST_STEP), np.where(swings, 16, 1))
        if fine is motion and len(fine.t) > 1:  # the spin may be greater between the samples
            pieces = np.maximum(pieces, np.ceil(100 / len(pieces)))
        if not fine.can_resample or pieces.max(initial=1) == 1:
            break
        inputs.check_output_size(pieces.sum(), 30)
        marks = np.r_[0, pieces.cumsum()]
        fine = motion.at(np.unique(np.interp(np.arange(marks[-1] + 1), marks, fine.t)))
    if turned.max(initial=0) > np.pi / 2:
        raise ValueError("The body turns too far between these steps to count its turns.")
    angles = _continuous(angles, locked, fine.t, axes)[fine.t.searchsorted(motion.t)]
    return angles - 2 * np.pi * np.rint(angles[0] / (2 * np.pi))


def _angles(attitude: Array, axes: str) -> tuple[Array, Any]:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of gimbal lock
        angles = as_rotation(attitude).as_euler(axes)
    return angles, np.abs(np.sin(angles[:, 1] - _lock_angle(axes))) < LOCKED


def _continuous(angles: Array, locked: Any, t: Array, axes: str) -> Array:
    """Each attitude has two sets of angles. Change between them on passing through the lock."""
    free = np.flatnonzero(~locked)
    if not free.size:
        return np.unwrap(angles, axis=0)
    passes = np.abs(_wrapped(np.diff(angles[free, 0], prepend=angles[free[0], 0]))) > np.pi / 2
    other = free[passes.cumsum() % 2 == 1]
    angles[other] = angles[other] * [1, -1, 1] + [np.pi, 2 * _lock_angle(axes), np.pi]
    # At the lock, the first angle follows its neighbours, and the third makes up the difference.
    first = np.unwrap(angles[free, 0])
    if len(free) > 1:
        slopes = np.diff(first) / np.diff(t[free])
        before, after = slopes[0] * (t - t[free[0]]), slopes[-1] * (t - t[free[-1]])
        outside = np.where(t < t[free[0]], before, np.where(t > t[free[-1]], after, 0))
    else:
        outside = 0 * t
    shift = (np.interp(t, t[free], first) + outside - angles[:, 0])[locked]
    if shift.size:
        angles[locked, 0] += shift
        angles[locked, 2] -= _sense(angles[locked, 1], axes) * shift
    return np.unwrap(angles, axis=0)


def _sense(middle: Array, axes: str) -> Array:
    """+1 where, at the lock, the first and third turns add, and −1 where they cancel."""
    first, second, third = np.eye(3)[["xyz".index(axis) for axis in axes.lower()]]
    handed = np.cross(second, third) @ first * (1 if axes.isupper() else -1)
    return np.sign(np.cos(middle) * (first @ third) + np.sin(middle) * handed)


def _lock_angle(axes: str) -> float:
    return 0.0 if axes[0] == axes[2] else np.pi / 2


def _wrapped(angles: Array) -> Array:
    return (angles + np.pi) % (2 * np.pi) - np.pi

"""The two explorers of chapter 16 do what the chapter says of them."""

import numpy as np
import pytest

import rbcourse as rb


def greatest_angles(**setting):
    _, *angles = rb.explorers.satellite.scene(**setting).readouts
    return np.array([float(angle.text.rstrip("°")) for angle in angles])


@pytest.mark.parametrize(
    ("preset", "overturned"),
    [
        ("Long axis up", [False, False]),
        ("Long axis forward", [True, False]),
        ("Broad face forward", [False, True]),
        ("The same, with a wheel", [False, False]),
    ],
)
def test_which_axes_of_the_satellite_overturn(preset, overturned):
    angles = greatest_angles(**rb.explorers.satellite.presets[preset])
    assert list(angles > 90) == overturned


@pytest.mark.parametrize("moments", ["2, 5, 6", "5, 2, 6", "2, 6, 5"])
@pytest.mark.parametrize("wheel", [0, 10])
def test_an_axis_that_is_never_disturbed_reads_zero(moments, wheel):
    assert list(greatest_angles(moments=moments, pitch=0, tip=0, wheel=wheel)) == [0, 0]
    assert greatest_angles(moments=moments, pitch=20, tip=0, wheel=wheel)[1] == 0


def test_the_wheel_steadies_the_tip_past_1_and_never_the_pitch():
    broad = rb.explorers.satellite.presets["Broad face forward"]
    assert greatest_angles(**broad, wheel=0.5)[1] > 30
    assert greatest_angles(**broad, wheel=1.5)[1] < 5
    for wheel in (-10, 10):
        assert greatest_angles(moments="5, 2, 6", pitch=1, tip=0, wheel=wheel)[0] > 90


@pytest.mark.parametrize("axis", ["least", "intermediate", "greatest"])
@pytest.mark.parametrize("wheel", [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5])
def test_the_verdict_on_a_spin_agrees_with_its_motion(axis, wheel):
    scene = rb.explorers.spin_and_wheel.scene(axis, wheel)
    e3 = scene.panels[0].frames[1].attitude[:, :, 2]
    assert (e3[:, 2].min() < np.cos(0.4)) == (scene.readouts[-1].text == "grows")

import numpy as np
import pytest

from wordscope.figures.map.scene import MapScene
from wordscope.ui.map.camera import Camera

GRID = np.mgrid[-40:41, -40:41].reshape(2, -1).T.astype(np.float32)


def view_after_a_flight_to(x, y):
    camera = Camera()
    camera.show(MapScene(["word"] * len(GRID), GRID), glide=False)
    camera.fly_to(int(np.flatnonzero(((x, y) == GRID).all(axis=1))[0]))
    return camera.motion.view


def test_a_word_in_a_crowd_ends_in_the_middle():
    view = view_after_a_flight_to(5, -3)
    assert (view.x, view.y) == pytest.approx((5, -3), abs=1e-3)


def test_a_word_at_the_rim_leaves_little_of_the_view_empty():
    view = view_after_a_flight_to(0, 40)
    assert 0.1 < (view.y + view.height / 2 - 40) / view.height < 0.2

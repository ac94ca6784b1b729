"""The walk's tests again, with the kernel compiled in other ways."""

from pathlib import Path

import pytest

from tests.kernels.builds import BOUNDS_CHECKED, NO_WIDE_VECTORS, PYTEST, run_python


@pytest.mark.parametrize(
    "build", [BOUNDS_CHECKED, NO_WIDE_VECTORS], ids=["bounds checked", "no wide vectors"]
)
def test_the_walk_holds_in_another_build(build):
    tests = [Path(__file__).with_name(name) for name in ("test_walk.py", "test_tree_top.py")]
    run_python(*PYTEST, *tests, build=build)

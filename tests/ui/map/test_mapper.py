import pytest

from wordscope.ui.map import mapper


@pytest.mark.parametrize(("cores", "rest"), [(2, 0.3), (4, 0.1), (16, 0.025)])
def test_a_live_maps_rest_follows_its_work_and_the_cores(monkeypatch, cores, rest):
    monkeypatch.setattr(mapper, "usable_cores", lambda: cores)
    assert mapper.rest_after(0.1) == pytest.approx(rest)

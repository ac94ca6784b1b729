import pytest


@pytest.fixture
def compare(window, settle):
    window.show_workspace("compare")
    settle()
    return window.workspaces["compare"].content

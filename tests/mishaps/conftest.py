from tests.ui.fixtures import *  # noqa: F403

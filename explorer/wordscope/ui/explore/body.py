"""Everything on one screen: training at the left, the map over the tabs, and questions at the right."""

from PySide6.QtWidgets import QWidget

from wordscope.ui import registry
from wordscope.ui.explore.left_panel import LeftPanel
from wordscope.ui.explore.loss_tab import LossTab
from wordscope.ui.explore.status import follow_status
from wordscope.ui.explore.tabs import BottomTabs
from wordscope.ui.explore.training import Training
from wordscope.ui.runtime.lazy_widget import LazyWidget
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import LEFT_WIDTH, RIGHT_WIDTH, column, panel, splitter

_BOTTOM = 187


class ExploreBody(QWidget):
    def __init__(self, session: Session, training: Training) -> None:
        super().__init__()
        self._left = LazyWidget(session, lambda session: LeftPanel(session, training))
        word_map = LazyWidget(session, registry.MAP)
        sides = [LazyWidget(session, part) for part in registry.SIDE_PANELS]
        tabs = {"loss": LazyWidget(session, lambda session: LossTab(session, training))}
        tabs |= {name: LazyWidget(session, part) for name, (_, part) in registry.BOTTOM_TABS.items()}
        titles = {"loss": "Loss"} | {name: title for name, (title, _) in registry.BOTTOM_TABS.items()}
        self.tabs = BottomTabs(session, tabs, titles)
        # The Tab key visits the panels in the order in which they are built.
        bottom = LazyWidget(session, lambda _: self.tabs)
        self.slots = [self._left, word_map, *sides, bottom, *tabs.values()]
        self._centre = splitter(
            "explore-centre", panel(column(word_map), "canvas"), bottom, vertical=True, grows=0
        )
        self._right = splitter("explore-right", *sides, vertical=True)
        self._across = splitter("explore", self._left, self._centre, self._right, grows=1)
        self.setLayout(column(self._across))
        self.reset_layout()
        follow_status(session, training)

    def reset_layout(self) -> None:
        # Only the map stretches, so it takes whatever the others leave.
        self._across.setSizes([LEFT_WIDTH, max(1, self.width() - LEFT_WIDTH - RIGHT_WIDTH - 2), RIGHT_WIDTH])
        self._centre.setSizes([max(1, self.height() - _BOTTOM - 1), _BOTTOM])
        self._right.setSizes([4700, 5300])

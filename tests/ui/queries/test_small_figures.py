import numpy as np
import pytest
from PySide6.QtCore import Qt

from tests.figures.files import export_figure
from wordscope.figures.pair import PairScene
from wordscope.text.vocabulary import Vocabulary
from wordscope.ui.queries.analogy_plot import AnalogyPlot
from wordscope.ui.queries.pair_view import PairView
from wordscope.vectors.embedding import Embedding

WORDS = ["man", "king", "woman", "<queen>"]
EMBEDDING = Embedding(Vocabulary(WORDS), np.array([[3, 0, 0], [3, 0, 4], [0, 3, 0], [0, 3, 4]], np.float32))


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    widget.resize(288, 150)
    widget.grab()
    return widget


def test_an_analogy_has_its_four_words_at_the_corners_and_they_can_be_clicked(qtbot, tmp_path):
    plot = AnalogyPlot()
    plot.show_analogy(EMBEDDING, 0, 1, 2, 3)
    man, king, woman, queen = (box.center() for box in shown(qtbot, plot).boxes)
    assert man.x() < woman.x()
    assert king.x() < queen.x()
    assert max(king.y(), queen.y()) < min(man.y(), woman.y())
    with qtbot.waitSignal(plot.word_clicked) as clicked:
        qtbot.mouseClick(plot, Qt.MouseButton.LeftButton, pos=queen.toPoint())
    assert clicked.args == ["<queen>"]
    export_figure(tmp_path / "analogy.svg", *plot.figure()[:2])
    assert ">&lt;queen&gt;<" in (tmp_path / "analogy.svg").read_text(encoding="utf-8")
    plot.clear()
    assert plot.figure() is None


@pytest.mark.parametrize("rows", [(0, 0, 0, 1), (0, 1, 0, None), (0, 0, 2, 2)])
def test_repeated_words_and_a_missing_answer_stay_in_the_picture(qtbot, rows):
    plot = AnalogyPlot()
    plot.show_analogy(EMBEDDING, *rows)
    assert all(plot.rect().contains(box.toRect()) for box in shown(qtbot, plot).boxes)
    assert len(plot.boxes) == 4 - rows.count(None)


def test_a_pair_gives_its_cosine_and_the_numbers_of_each_dimension(qtbot, tmp_path):
    view = PairView()
    view.show_pair(PairScene(tuple(EMBEDDING.vocabulary.words[1:4:2]), EMBEDDING.unit_rows([1, 3])))
    assert shown(qtbot, view).accessibleDescription() == "The cosine of king and <queen> is 0.640"
    qtbot.keyClick(view, Qt.Key.Key_Left)
    qtbot.keyClick(view, Qt.Key.Key_Left)
    assert view.accessibleDescription() == "Dimension 3:  0.800 × 0.800 = 0.6400"
    export_figure(tmp_path / "pair.svg", *view.figure()[:2])
    assert ">0.640<" in (tmp_path / "pair.svg").read_text(encoding="utf-8")

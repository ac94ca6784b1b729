from wordscope.analyses.table import Table
from wordscope.ui.results.table import ResultTable


def test_a_small_p_does_not_read_as_zero_in_the_window_or_a_notebook(session, qtbot):
    table = Table("Tests", ("word", "p"), [("rare", 0.0002), ("none", 0.0), ("usual", 0.25)])
    qtbot.addWidget(view := ResultTable(session, "Tests"))
    view.show_table(table)
    assert [view.model().index(line, 1).data() for line in range(3)] == ["0.0002", "0.000", "0.250"]
    assert "<td>0.0002</td>" in table._repr_html_()

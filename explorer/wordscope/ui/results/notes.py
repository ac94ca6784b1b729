"""What a reader must know of a result: its caveats, and what it is a result of."""

from PySide6.QtWidgets import QWidget

from wordscope.analyses.provenance import origin_lines
from wordscope.analyses.result import Result
from wordscope.core.wording import shortened
from wordscope.ui.widgets.containers import column
from wordscope.ui.widgets.text import Text, set_tip

_LONGEST_SHOWN = 400


def notes_of(result: Result | None) -> tuple[str, ...]:
    """For `Table.notes` and figures: whatever must go with anything that is taken from a result."""
    return result.notes if result else ()


class ResultNotes(QWidget):
    def __init__(self, origin: bool = True) -> None:
        super().__init__()
        self._with_origin = origin
        self.caveats, self.origin = Text(role="label", wrap=True), Text(role="hint")
        self.setLayout(column(self.caveats, self.origin, spacing=2, margins=(16, 2, 16, 6)))
        self.show_result(None)

    @property
    def is_empty(self) -> bool:
        return not (self.caveats.text() or self.origin.text())

    def show_result(self, answer: object) -> None:
        """An answer is a result, or holds one as its `result`. Any other has no notes."""
        result = result_in(answer)
        caveats = " ".join(result.caveats) if result else ""
        origin = origin_lines(result.provenance) if result and self._with_origin else []
        self.caveats.show_text(shortened(caveats, _LONGEST_SHOWN))
        set_tip(self.caveats, caveats if len(caveats) > _LONGEST_SHOWN else "")
        self.origin.show_text("  ·  ".join(origin))
        set_tip(self.origin, "\n".join(origin))


def result_in(answer: object) -> Result | None:
    found = getattr(answer, "result", answer)
    return found if isinstance(found, Result) else None

"""The one dialog through which every figure is exported."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QHBoxLayout, QLineEdit, QWidget

from wordscope.core.options import options_of
from wordscope.corpus.corpus import Corpus
from wordscope.figures.export import (
    PIXELS_PER_MM,
    PRINT_DPI,
    Drawing,
    Figure,
    drawing_of,
    render_figure,
)
from wordscope.figures.plate import Plate, set_plate
from wordscope.figures.print_layout import ONE_COLUMN, TWO_COLUMNS, USUAL_TYPE_SIZE, PrintLayout
from wordscope.figures.theme import DARK, LIGHT
from wordscope.io.atomic import write_whole
from wordscope.training.model import Model
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, scrolling
from wordscope.ui.widgets.dialogs import ask_save_path
from wordscope.ui.widgets.figure_preview import FigurePreview
from wordscope.ui.widgets.form_fields import NumberBox
from wordscope.ui.widgets.public_names import PublicNames
from wordscope.ui.widgets.saving import save_in_background, session_of
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import Text, set_tip

FIGURE_FORMATS = {"PDF document": ".pdf", "SVG drawing": ".svg", "PNG image": ".png"}

_FORM_WIDTH = 300
# A drawing that is usually wider than this starts out across both columns.
_WIDE = 600
_SMALLEST_LEGIBLE = 5


def ask_to_export_figure(
    parent: QWidget,
    name: str,
    figure: Figure,
    notes: Sequence[str] = (),
    sources: Sequence[Model | Corpus] = (),
) -> "ExportDialog":
    """`notes` join the figure's own. `sources` are the models and corpora that they name."""
    dialog = ExportDialog(parent, name, drawing_of(figure, notes), sources)
    dialog.open()
    return dialog


class ExportDialog(QDialog):
    def __init__(
        self, owner: QWidget, name: str, drawing: Drawing, sources: Sequence[Model | Corpus]
    ) -> None:
        super().__init__(owner.window())
        self._name, self._drawing, self._session = name, drawing, session_of(owner)
        self.setWindowTitle(f"Export {name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        options = options_of(PrintLayout)
        self.width_mm, self.height_mm, self.type_size, self.labels = (
            NumberBox(replace(options[each], default=default))
            for each, default in (("width", 0), ("height", None), ("type_size", 0), ("most_labels", None))
        )
        self.width_mm.show_number(TWO_COLUMNS if drawing.size[0] > _WIDE else ONE_COLUMN)
        self.type_size.show_number(USUAL_TYPE_SIZE)
        self.labels.show_number(None)
        self.title = QLineEdit(drawing.title, placeholderText="No title")
        self.title.setAccessibleName("Title")
        self.legend, self.caption = QCheckBox("Legend"), QCheckBox("Caption, with the caveats")
        self.grey = QCheckBox("Preview in grey")
        self.legend.setChecked(drawing.has_legend)
        self.legend.setEnabled(drawing.has_legend)
        self.caption.setChecked(bool(drawing.texts))
        self.caption.setEnabled(bool(drawing.texts))
        self.labels.setEnabled(drawing.has_labels)
        self.colours = Segmented("Colours", {LIGHT.name: "On white", DARK.name: "On black"})
        self.format = Segmented("Format", {label: label.split()[0] for label in FIGURE_FORMATS})
        self.names = PublicNames(self._session, sources or self._named_in(drawing))
        self.preview, self.measures = FigurePreview(), Text(role="hint", wrap=True)
        self._lay_out()
        for box in (self.width_mm, self.height_mm, self.type_size, self.labels):
            box.valueChanged.connect(self._refresh)
        for tick in (self.legend, self.caption, self.grey):
            tick.toggled.connect(self._refresh)
        for signal in (self.title.textChanged, self.colours.changed, self.format.changed, self.names.changed):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def drawing(self) -> Drawing:
        drawing, named = self._drawing, self.names.filled_in
        return replace(drawing, caption=named(drawing.caption), notes=tuple(map(named, drawing.notes)))

    def plate(self) -> Plate:
        most = self.labels.number
        layout = PrintLayout(
            self.width_mm.number,
            self.height_mm.number and max(self.height_mm.number, self.height_mm.minimum() + 1),
            self.type_size.number,
            self.names.filled_in(self.title.text()),
            self.legend.isChecked(),
            self.caption.isChecked(),
            None if most is None else int(most),
        )
        return set_plate(self.drawing, layout, DARK if self.colours.value == DARK.name else LIGHT)

    def save(self) -> None:
        """A figure for any thread is painted on a worker, so it must hold frozen data and no widget."""
        label, name, figure = self.format.value, self._name, self.plate().figure
        path = ask_save_path(
            self,
            f"Export {name}",
            self.title.text().strip() or name.lower(),
            {label: FIGURE_FORMATS[label]} | FIGURE_FORMATS,
        )
        if path is None:
            return
        render = partial(render_figure, path, figure.paint, figure.size, name, PRINT_DPI)
        content = None if figure.any_thread else render()
        save_in_background(self, path, lambda: write_whole(path, content or render()))
        self.names.keep()
        self.accept()

    def copy_caption(self) -> None:
        QApplication.clipboard().setText(" ".join(self.drawing.texts))

    def _lay_out(self) -> None:
        widths = (
            button(text, partial(self.width_mm.show_number, width), "chip")
            for text, width in (("One column", ONE_COLUMN), ("Two columns", TWO_COLUMNS))
        )
        form = column(
            row(*widths, STRETCH),
            _labelled("Width, mm", self.width_mm, "width"),
            _labelled("Height, mm", self.height_mm, "height"),
            _labelled("Type size, pt", self.type_size, "type_size"),
            _labelled("Most labels", self.labels, "most_labels"),
            Text("Title", "label"),
            self.title,
            self.legend,
            self.caption,
            self.colours,
            self.grey,
            self.names,
            STRETCH,
            spacing=10,
            margins=16,
        )
        side = scrolling(panel(form))
        side.setFixedWidth(_FORM_WIDTH)
        copy = button("Copy the caption", self.copy_caption)
        copy.setEnabled(self.caption.isEnabled())
        export = button("Export…", self.save, "primary")
        foot = row(copy, 8, self.measures, self.format, 8, button("Cancel", self.reject), export, margins=12)
        foot.setStretchFactor(self.measures, 1)
        body = row(side, rule(vertical=True), self.preview, spacing=0, grows=self.preview)
        self.setLayout(column(body, rule(), foot, spacing=0))
        self.resize(1060, 660)
        export.setFocus()

    def _named_in(self, drawing: Drawing) -> list[Model | Corpus]:
        """Whichever of the model and corpus in use its texts speak of."""
        session, text = self._session, " ".join(drawing.texts)
        in_use = (session.model, session.corpus.corpus if session.corpus else None) if session else ()
        return [each for each in in_use if each is not None and text.count(each.public_name) == 1]

    def _refresh(self, *_: object) -> None:
        figure, type_size = self.plate()
        self.preview.show_figure(figure, self.grey.isChecked())
        width, height = (each / PIXELS_PER_MM for each in figure.size)
        text = f"{width:.0f} × {height:.0f} mm" + f", {PRINT_DPI} dpi" * self.format.value.startswith("PNG")
        if type_size < self.type_size.value() - 0.05:
            advice = ", too small to print. Make the figure larger" * (type_size < _SMALLEST_LEGIBLE)
            text += f". To fit, the picture's type is {type_size:.1f} pt{advice}."
        self.measures.setText(text)


def _labelled(label: str, box: NumberBox, option: str) -> QHBoxLayout:
    box.setAccessibleName(label)
    box.setFixedWidth(104)
    box.setStepType(NumberBox.StepType.DefaultStepType)
    set_tip(box, options_of(PrintLayout)[option].help)
    return row(Text(label, "label"), STRETCH, box)

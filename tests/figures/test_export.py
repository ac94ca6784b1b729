import os
import subprocess
import sys
from xml.etree import ElementTree

import pypdfium2
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage

from tests.figures.files import export_figure
from wordscope.core.errors import WordscopeError
from wordscope.figures.fonts import font

WORDS = "<b> & 3x4 -> 12"


def paint(painter, rect):
    painter.fillRect(rect, QColor("#3A5BD9"))
    painter.setFont(font(13))
    painter.drawText(QPointF(10, 30), WORDS)


def test_a_png_is_sharp_enough_for_print(tmp_path):
    export_figure(tmp_path / "a.PNG", paint, (200, 100))
    image = QImage(str(tmp_path / "a.PNG"))
    assert (image.width(), image.height()) == (600, 300)
    assert image.pixelColor(599, 299).name() == "#3a5bd9"


def test_an_svg_keeps_words_as_text(tmp_path):
    export_figure(tmp_path / "a.svg", paint, (200, 100), "A <title> & more")
    texts = list(ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text"))
    assert [each.text for each in texts] == [WORDS]
    assert texts[0].get("font-family").endswith("sans-serif")


def test_a_pdf_keeps_words_as_text_on_a_page_of_its_size(tmp_path):
    export_figure(tmp_path / "a.pdf", paint, (192, 96))
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        assert document[0].get_size() == (144, 72)
        assert document[0].get_textpage().get_text_bounded().split() == WORDS.split()


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(WordscopeError, match=r"\.png, \.svg or \.pdf"):
        export_figure(tmp_path / "a.jpg", paint, (10, 10))


def test_it_needs_no_display(tmp_path):
    program = (
        "import sys, pathlib; from tests.figures.files import export_figure;"
        "export_figure(pathlib.Path(sys.argv[1]), lambda painter, _: painter.drawText(5, 15, 'a'), (20, 20))"
    )
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.pdf"], env=bare, check=True)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")

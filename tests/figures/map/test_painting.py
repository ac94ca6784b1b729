import re
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from tests.figures.files import export_figure
from wordscope.figures.map.boxes import as_box, as_rect
from wordscope.figures.map.colouring import by_group, by_side
from wordscope.figures.map.dots import DotLayer, Dots, draw_discs
from wordscope.figures.map.painting import MapPainter, map_figure
from wordscope.figures.map.scene import AxisNames, MapScene, Region
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.theme import DARK, LIGHT
from wordscope_kernels.raster.discs import blend_discs

pytestmark = pytest.mark.usefixtures("qapp")

SIZE = (640, 480)
AWKWARD = ["国王", "βασιλιάς", "مدرسة", "किताबें", "<b>", "=SUM(A1)", "a&b", "king"]


def scene_of(words, **more):
    turns = np.linspace(0, 2 * np.pi, len(words), endpoint=False)
    return MapScene(words, np.column_stack([np.cos(turns), np.sin(turns)]).astype(np.float32), **more)


def crowd(count, **more):
    points = np.random.default_rng(1).normal(size=(count, 2)).astype(np.float32)
    return MapScene([f"w{index}" for index in range(count)], points, by_group(np.arange(count) % 10), **more)


def painted(scene, viewport=None, size=SIZE):
    image = QImage(*size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return MapPainter().paint(painter, QRectF(image.rect()), scene, DARK, viewport), image


def channels(image):
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def svg_texts(path):
    return [each.text for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def export_map(path, scene, theme, size):
    export_figure(path, map_figure(scene, theme, size).paint, size)


def test_svg_holds_every_word_as_text(tmp_path):
    export_map(tmp_path / "map.svg", scene_of([*AWKWARD, "bell\x07"], caption="A caption"), LIGHT, SIZE)
    texts = svg_texts(tmp_path / "map.svg")
    assert {*AWKWARD, "A caption"} <= set(texts)
    assert "bell\ufffd" in "".join(texts)


def test_pdf_holds_text_and_no_image(tmp_path):
    export_map(tmp_path / "map.pdf", scene_of(AWKWARD, selected=(7,)), LIGHT, SIZE)
    with pypdfium2.PdfDocument(tmp_path / "map.pdf") as document:
        text = document[0].get_textpage().get_text_range()
    assert all(word in text for word in ("<b>", "=SUM(A1)", "a&b", "king"))
    assert b"/Subtype /Image" not in (tmp_path / "map.pdf").read_bytes()


@pytest.mark.parametrize(("count", "shapes"), [(3000, True), (30_000, False)])
def test_dots_are_shapes_until_there_are_too_many(tmp_path, count, shapes):
    export_map(tmp_path / "map.svg", crowd(count), LIGHT, SIZE)
    drawing = (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert (len(re.findall("<circle|<poly", drawing)) >= count) == shapes
    assert ("<image" in drawing) != shapes
    assert "w0" in svg_texts(tmp_path / "map.svg")


def test_the_kernel_draws_what_qpainter_draws():
    random = np.random.default_rng(1)
    xs, ys = (np.mgrid[:45, :45].reshape(2, -1) * 12 + random.random((2, 2025))).astype(np.float32)
    colours = random.choice(np.array([0xFFE2B04A, 0x804DB6AC], np.uint32), 2025)
    dots = Dots(xs, ys, random.uniform(1, 4, 2025).astype(np.float32), colours)
    images = [QImage(520, 520, QImage.Format.Format_RGB32) for _ in range(2)]
    images[1].fill(QColor(DARK.canvas))
    with QPainter(images[0]) as painter:
        DotLayer().draw(painter, QRectF(0, 0, 520, 520), DARK.canvas, dots)
    with QPainter(images[1]) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_discs(painter, dots)
    difference = np.abs(channels(images[0]) - channels(images[1]))
    assert difference.mean() < 1
    assert difference.max() < 50


def test_the_kernel_writes_nothing_outside_its_image():
    memory = np.zeros((30, 10), np.uint32)
    places = np.array([-1e30, -4, -0.5, 0, 9.9, 10, 13, 1e30, np.nan, np.inf], np.float32)
    xs, ys, radii = (each.ravel().copy() for each in np.meshgrid(places, places, places))
    blend_discs(memory[10:20], xs, ys, radii, np.full(len(xs), 0xFFFFFFFF, np.uint32))
    assert (memory[10:20] == 0xFFFFFFFF).all()
    assert not memory[:10].any()
    assert not memory[20:].any()


@pytest.mark.parametrize("size", [(1, 1), (160, 120), SIZE])
@pytest.mark.parametrize("count", [0, 1, 2, 500, 2000])
def test_words_all_on_one_spot_are_drawn_at_any_size(count, size):
    scene = replace(
        crowd(count, selected=(0,)[:count], axes=AxisNames(*"abcd")), points=np.zeros((count, 2), np.float32)
    )
    picture, _ = painted(scene, size=size)
    assert (0 in picture.named()) == bool(count) or size != SIZE


def test_a_very_long_word_is_cut_short():
    picture, _ = painted(scene_of(["﷽" * 500, "w" * 5000, "short"]))
    assert len(picture.labels) == 3
    assert max(label.box.right - label.box.left for label in picture.labels) <= 240.01


def test_neighbours_dim_the_rest():
    plain, lit = (channels(painted(crowd(3000, selected=(0,), neighbours=each))[1]) for each in ((), (1, 2)))
    ground = channels(painted(MapScene.empty())[1])
    assert (lit - ground).sum() < 0.85 * (plain - ground).sum()


def test_a_pair_is_named_on_the_sides_that_face_apart():
    points = np.array([[0, 0], [0.05, 0.01], [-1, -1], [1, 1]], np.float32)
    colouring = by_side([0, 1, 0, 1], ("Chinese", "English"))
    picture, _ = painted(MapScene(["国王", "king", "a", "b"], points, colouring, lines=np.array([[0, 1]])))
    boxes = {label.point: label.box for label in picture.labels}
    assert boxes[0].right < picture.frame.spot(0).x() < picture.frame.spot(1).x() < boxes[1].left


def test_a_zoom_keeps_the_spot_under_the_pointer():
    area, spot = QRectF(30, 10, 600, 400), np.array([[0.3, -0.7]], np.float32)
    view = Viewport(0.1, 0.2, 4, 3)
    pixel = np.ravel(view.pixels(spot, area))
    closer = view.zoomed(7, QPointF(*pixel.tolist()), area)
    assert closer.scale(area) == pytest.approx(7 * view.scale(area))
    for each in (closer, view.towards(closer, 0.4)):
        assert np.ravel(each.pixels(spot, area)) == pytest.approx(pixel, abs=0.01)


def test_a_small_map_names_every_word_even_in_a_heap():
    scene = crowd(60)
    scene.points[:20] *= 0.02
    picture, _ = painted(scene)
    assert sorted(picture.named()) == list(range(60))
    boxes = [as_rect(label.box) for label in picture.labels]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("view", [None, Viewport(0, 0, 2, 2), Viewport(-1.5, 1, 0.5, 0.5)])
def test_the_legend_hides_no_dot_and_names_every_colour_in_view(view):
    scene = crowd(3000)
    groups = np.argsort(np.argsort(scene.points[:, 0])) // 300
    frame = painted(replace(scene, colouring=by_group(groups, list("abcdefghij"))), view)[0].frame
    seen = frame.in_view()
    assert {entry.shade for entry in frame.page.entries} == set(groups[seen])
    assert not any(as_box(entry.cell).covers(*frame.pixels)[seen].any() for entry in frame.page.entries)


def test_the_name_of_a_small_island_stands_at_its_shore_when_its_place_is_taken():
    scene = crowd(3000)
    middle = int(np.linalg.norm(scene.points, axis=1).argmin())
    islands = tuple(Region(f"{name}, and, more", middle, 0.01, np.array([middle])) for name in "abcd")
    picture = painted(replace(scene, regions=(islands,)))[0]
    spot = picture.frame.spot(middle)
    assert len(picture.names) >= 2
    assert all(name.box.adjusted(-6, -6, 6, 6).contains(spot) for name in picture.names)


def test_a_narrow_map_writes_an_ordinary_long_word_whole():
    scene = scene_of(["administration", "king"])
    narrow, wide = (painted(scene, size=size)[0].labels[0].box for size in ((340, 260), SIZE))
    assert as_rect(narrow).width() == pytest.approx(as_rect(wide).width())


def test_from_afar_the_word_that_heads_a_name_is_not_written_twice():
    scene = crowd(3000, landmarks=frozenset({0, 1}))
    scene.points[:3] = (-3, 0), (3, 0), (0, 0)
    broad = (Region("w0, and, more", 2, 1.0, np.arange(3000)),)
    picture = painted(replace(scene, regions=(broad, broad * 500)))[0]
    assert (len(picture.names), picture.named()) == (1, [1])

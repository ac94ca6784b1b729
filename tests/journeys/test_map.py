"""Each thing that a person can do with the map, in the real window."""

import csv
import time
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.journeys.map_driver import KINDS, MapDriver, grouped_model, kind_of
from tests.ui.fixtures import wait_until
from wordscope.core.tasks import finish
from wordscope.figures.export import PIXELS_PER_MM
from wordscope.storage.model_reader import open_model
from wordscope.storage.model_writer import save_model
from wordscope.text.word_lists import WordList
from wordscope.ui.map import motion
from wordscope.ui.widgets.export_dialog import ExportDialog
from wordscope.ui.widgets.style import use_theme

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def bare(window, settle, monkeypatch):
    # Animations run twenty times as fast.
    monkeypatch.setattr(motion, "perf_counter", lambda: 20 * time.perf_counter())
    return MapDriver(window, settle)


@pytest.fixture
def hands(bare):
    bare.open(grouped_model())
    return bare


def test_the_map_exports_though_its_menu_was_last_opened_before_there_was_one(bare):
    bare.panel.export.choices.aboutToShow.emit()
    bare.open(grouped_model(60))
    bare.session.actions.run("map.export")
    bare.panel.window().findChild(ExportDialog).close()


def test_a_model_opens_as_a_labelled_tsne_map_of_named_themes(hands):
    assert hands.layout.method == "tsne"
    assert hands.panel.status.summary.text().startswith("1,500 of 1,500 words shown  ·  keeps ")
    assert len(hands.canvas.painted.named()) + len(hands.canvas.painted.names) > 12
    assert "bird0" not in hands.words(hands.scene.label_order[:3]), "the very commonest words give way"
    legend = [entry.name for entry in hands.frame.page.entries]
    assert sorted(kind_of(name.split(",")[0]) for name in legend) == sorted(KINDS)
    assert {name.region.name for name in hands.canvas.painted.names} == set(legend)


def test_dragging_pans_the_wheel_zooms_and_fit_returns(hands):
    point, spot = hands.label_spot(0)
    start, named = hands.frame.spot(point), set(hands.canvas.painted.named())
    hands.drag(spot, spot + QPoint(8, 2), spot + QPoint(15, 4))
    assert (hands.frame.spot(point) - start).toPoint() == QPoint(15, 4)
    assert len(named - set(hands.canvas.painted.named())) <= 2
    assert hands.session.selection.word is None

    under_pointer = hands.frame.spot(point).toPoint()
    hands.wheel(under_pointer, 5)
    assert hands.frame.zoom > 4
    assert (hands.frame.spot(point) - QPointF(under_pointer)).manhattanLength() < 5
    assert len(set(hands.canvas.painted.named()) - named) > 10
    hands.click(hands.toolbar.fit)
    assert hands.frame.spot(point) == start


def test_hovering_names_a_word_and_a_click_lights_up_its_neighbours(hands):
    point, spot = hands.label_spot(1)
    word = hands.scene.words[point]
    QTest.mouseMove(hands.canvas, spot)
    assert hands.canvas.accessibleDescription() == word
    hands.click(hands.canvas, spot)
    assert hands.session.selection.word == word
    assert hands.words(hands.scene.neighbours) == list(hands.session.neighbours.value) != []
    assert set(hands.canvas.painted.tags) == {point, *hands.scene.neighbours[:10]}
    assert hands.frame.zoom == 1

    hands.click(hands.canvas, QPoint(3, 3))
    assert (hands.canvas.painted.tags, hands.scene.neighbours) == ({}, ())
    other, spot = hands.label_spot(int(hands.label_spot(0)[0] == point))
    hands.click(hands.canvas, spot, SHIFT)
    assert hands.session.selection.second == hands.scene.words[other]
    assert hands.scene.selected == (point, other)


def test_a_word_chosen_elsewhere_is_flown_to_and_a_rare_one_is_placed_among_its_kind(hands):
    hands.session.selection.select("ship1203")
    hands.rest()
    assert hands.frame.zoom > 1.3
    view = hands.frame.viewport
    assert (abs(hands.scene.points[1203] - (view.x, view.y)) <= (view.width / 3, view.height / 3)).all()

    hands.map_words("The 200 commonest")
    (guest,) = hands.scene.selected
    assert hands.scene.guests == (guest,)
    distances = np.linalg.norm(hands.layout.points - hands.scene.points[guest], axis=1)
    assert {kind_of(word) for word in hands.words(np.argsort(distances)[:5])} == {"ship"}
    colours = hands.session.word_colours.value
    assert ("ship3" in colours, "ship1203" in colours) == (True, False)


def test_the_keyboard_alone_pans_zooms_and_selects(hands):
    start = hands.frame.viewport
    hands.press(Qt.Key.Key_Plus)
    hands.press(Qt.Key.Key_Right)
    assert hands.frame.zoom > 1.5
    assert hands.frame.viewport.x > start.x
    hands.press(Qt.Key.Key_0)
    assert hands.frame.viewport == start

    hands.press(Qt.Key.Key_Left, SHIFT)
    first = hands.canvas.pointed
    hands.press(Qt.Key.Key_Left, SHIFT)
    word = hands.scene.words[hands.canvas.pointed]
    assert hands.scene.points[hands.canvas.pointed, 0] < hands.scene.points[first, 0]
    hands.press(Qt.Key.Key_Return)
    assert hands.session.selection.word == word


def test_a_lasso_maps_its_words_alone_and_a_link_leads_back(hands):
    birds = np.array(hands.frame.pixels)[:, :1496:6]
    middle, reach = birds.mean(axis=1), 0.8 * birds.std(axis=1).min()
    corners = [
        QPointF(*(middle + reach * np.array(each))).toPoint() for each in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    hands.click(hands.toolbar.lasso)
    hands.drag(*corners)
    assert 10 < len(hands.scene) < 250
    assert {kind_of(word) for word in hands.scene.words} <= {"bird", "he", "she", "poor", "rich"}
    assert not hands.toolbar.lasso.isChecked()
    hands.click(hands.panel.back)
    assert len(hands.scene) == 1500

    hands.click(hands.toolbar.lasso)
    hands.drag(QPoint(2, 2), QPoint(8, 2), QPoint(8, 8))
    assert "fewer than two words" in hands.notices[-1]
    assert len(hands.scene) == 1500


def test_picked_words_are_shown_without_a_selection_from_elsewhere(hands):
    hands.session.selection.select("fish1")
    hands.map_words("A word list")
    hands.answer("bird0 bird6 bird12")
    assert list(hands.scene.words) == ["bird0", "bird6", "bird12"]


def test_the_context_menu_copies_a_word_and_maps_its_neighbours(hands):
    point, spot = hands.label_spot(0)
    word = hands.scene.words[point]
    hands.canvas.customContextMenuRequested.emit(spot)
    menu = QApplication.activePopupWidget()
    hands.pick(menu, f"Copy “{word}”")
    assert QApplication.clipboard().text() == word
    hands.pick(menu, f"Map “{word}”")
    menu.close()
    assert (len(hands.scene), hands.words(hands.scene.selected)) == (101, [word])


def test_a_legend_entry_leads_to_its_theme_and_the_words_in_view_can_be_mapped(hands):
    entry = hands.frame.page.entries[0]
    hands.click(hands.canvas, entry.cell.center().toPoint())
    assert hands.frame.zoom > 2
    seen = hands.words(hands.canvas.words_in_view())
    hands.map_words("The words in view")
    assert list(hands.scene.words) == seen


def test_a_pasted_list_a_number_and_a_neighbourhood_can_be_mapped(hands):
    hands.map_words("A word list")
    hands.answer("bird0, Fish1\ntree2 <b>zebra")
    assert hands.words(sorted(hands.canvas.painted.named())) == ["bird0", "fish1", "tree2"]
    assert hands.notices[-1].endswith(": <b>zebra.")
    hands.map_words("A word list")
    hands.answer("zebra okapi")
    assert "knows none" in hands.panel.empty.detail.text()
    assert hands.panel.empty.isVisible()

    hands.map_words("Another number")
    hands.question().field.setValue(77)
    hands.click(hands.question().confirm)
    assert len(hands.scene) == 77

    hands.map_words("The selection")
    assert "Select a word" in hands.panel.empty.detail.text()
    for word in ("metal4", "fish1"):
        hands.session.selection.select(word)
        hands.rest()
        assert len(hands.layout) == 101
        assert sum(kind_of(each) == kind_of(word) for each in hands.scene.words) > 95


def test_pca_offers_components_and_the_tsne_map_is_still_there_afterwards(hands):
    before = hands.layout
    hands.use_method("pca")
    bar, explained = hands.panel.components, hands.layout.explained
    assert bar.across.currentText() == hands.scene.axes.right == f"Component 1 · {explained[0]:.1%}"
    hands.choose(bar.up, 2)
    assert hands.layout.components == (0, 2)
    assert bar.explained.text() == f"{explained[0] + explained[2]:.1%} of the variance"
    hands.use_method("tsne")
    assert hands.layout is before
    assert not bar.isVisible()


def test_word_axes_list_the_words_at_each_extreme(hands):
    hands.use_method("axes")
    assert [field.text() for field in hands.axis_fields] == ["he", "she", "poor", "rich"]
    for field, text in zip(hands.axis_fields, ("bird0, bird6", "fish1"), strict=False):
        field.setText(text)
    hands.press(Qt.Key.Key_Return, widget=hands.axis_fields[1])
    table = hands.panel.extremes.table
    assert [kind_of(word) for _, word, _ in table.rows] == ["bird"] * 10 + ["fish"] * 10
    assert hands.scene.axes.left == table.rows[0][0] == "bird0, bird6"
    assert hands.scene.whole.width == pytest.approx(1.6 * hands.scene.whole.height)
    hands.click(table.viewport(), table.visualRect(table.model().index(2, 1)).center())
    assert hands.session.selection.word == table.rows[2][1]

    hands.axis_fields[3].setText("ritch")
    hands.press(Qt.Key.Key_Return, widget=hands.axis_fields[3])
    assert "ritch" in hands.panel.empty.detail.text()
    assert not table.isVisible()


def test_each_colouring_has_its_legend(hands):
    hands.colour_by("Frequency")
    assert hands.scene.colouring.title == "Times seen"
    hands.colour_by("Similarity")
    assert "select one" in hands.panel.caveats.text()
    hands.session.selection.select("tree2")
    hands.rest()
    assert hands.scene.colouring.title == "Cosine with “tree2”"

    hands.colour_by("Word lists")
    assert "needs a word list" in hands.panel.caveats.text()
    hands.session.keep_word_list(WordList.typed("bird0 bird6 pterosaur", "Flying"))
    hands.session.keep_word_list(WordList.typed("fish1", "Swimming"))
    hands.rest()
    assert [entry.name for entry in hands.frame.page.entries] == ["Other words", "Flying", "Swimming"]
    assert hands.notices[-1].endswith("pterosaur.")
    hands.click(hands.toolbar.fit)
    assert {"bird0", "bird6", "fish1"} <= set(hands.words(hands.canvas.painted.named()))
    light = dict(hands.session.word_colours.value)
    assert light["bird0"] == light["bird6"] != light["fish1"] != light["bird12"]
    use_theme("dark")
    assert hands.session.word_colours.value["fish1"] != light["fish1"]


def test_the_view_exports_as_pictures_and_the_map_as_a_table(hands, save_as, tmp_path):
    use_theme("dark")
    hands.wheel(hands.label_spot(0)[1], 3)
    named = hands.words(hands.canvas.painted.named())
    for name in ("map.png", "map.svg", "map.pdf"):
        save_as(tmp_path / name)
        dialog = hands.panel.export.export()
        # As large as it is on the screen, so that the same labels fit.
        dialog.width_mm.show_number(hands.canvas.width() / PIXELS_PER_MM)
        dialog.type_size.show_number(8.25)
        dialog.save()
    save_as(tmp_path / "map.csv")
    hands.pick(hands.panel.export.choices, "Export as CSV")
    drawing = (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert [word for word in named if f">{word}<" not in drawing] == []
    assert "1,500 of 1,500 words shown" in drawing
    picture = QImage(str(tmp_path / "map.png"))
    assert picture.pixelColor(1, picture.height() - 2).name() == "#ffffff"
    assert (tmp_path / "map.pdf").read_bytes().startswith(b"%PDF")
    rows = list(csv.DictReader((tmp_path / "map.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["word"] for row in rows] == list(hands.scene.words)
    assert np.allclose([[float(row["x"]), float(row["y"])] for row in rows], hands.layout.points, atol=1e-5)
    assert [row["theme"] for row in rows] == [
        hands.scene.colouring.names[n] for n in hands.scene.colouring.shades
    ]


def test_the_map_follows_snapshots_without_jumping_or_changing_colours(bare):
    opened = bare.open(grouped_model(), training=True)
    assert bare.panel.status.activity.text() == "Following training"
    # The first snapshot of a run is nearly random, and gets no themes.
    bare.session.update_model(opened, grouped_model(noise_seed=4))
    wait_until(lambda: bare.panel.layouts.word_map.embedding is opened.model.embedding)
    bare.rest()
    before = bare.scene
    assert len(set(before.colouring.shades)) > 1
    for seed in (2, 3):
        bare.session.update_model(opened, grouped_model(noise_seed=seed))
    wait_until(lambda: bare.panel.layouts.word_map.embedding is opened.model.embedding)
    bare.rest()
    assert 0 < np.median(np.linalg.norm(bare.scene.points - before.points, axis=1)) < 0.3
    assert (bare.scene.colouring.shades == before.colouring.shades).mean() > 0.7
    bare.session.set_training(opened, False)
    bare.rest()
    assert bare.panel.status.activity.text() == ""


def test_arranging_can_be_stopped_continued_and_done_with_other_settings(bare):
    status = bare.panel.status
    bare.session.add_model(grouped_model(4200))
    wait_until(lambda: bare.panel.layouts.word_map)
    bare.click(bare.panel.stop)
    stopped = bare.layout
    assert status.activity.text() == "Stopped early"
    bare.click(bare.panel.go_on)
    assert bare.layout.kept > stopped.kept

    bare.map_words("The 200 commonest")
    usual = bare.layout
    bare.click(bare.panel.settings)
    bare.question().field.fields["perplexity"].control.setValue(5)
    bare.click(bare.question().confirm)
    assert bare.panel.layouts.arrangement.perplexity == 5
    assert not np.allclose(bare.layout.points, usual.points, atol=0.05)


def test_a_saved_model_reopens_with_its_map_and_each_model_keeps_its_own(hands, tmp_path):
    first = hands.session.current
    hands.map_words("The 200 commonest")
    saved = first.model_to_save
    # No layout would come out upside down by itself.
    turned = replace(saved.map, points=-saved.map.points)
    finish(save_model(replace(saved, map=turned), tmp_path / "groups.wordscope"))
    second = hands.open(finish(open_model(tmp_path / "groups.wordscope")).model)
    assert np.array_equal(hands.scene.points, turned.points)
    assert "200 of 1,500 words shown  ·  keeps" in hands.panel.status.summary.text()
    assert first.saved

    hands.session.remove(second)
    hands.rest()
    assert np.array_equal(hands.scene.points, saved.map.points)
    hands.session.remove(first)
    hands.rest()
    assert hands.session.word_colours.value == {}


@pytest.mark.parametrize("method", ["tsne", "pca", "axes"])
def test_a_reopened_model_has_its_colours_and_word_axes(hands, tmp_path, method):
    hands.use_method("axes")
    hands.axis_fields[0].setText("bird0, bird6")
    hands.press(Qt.Key.Key_Return, widget=hands.axis_fields[0])
    hands.use_method(method)
    hands.map_words("The 200 commonest")
    before = hands.scene
    finish(save_model(hands.session.current.model_to_save, tmp_path / "groups.wordscope"))
    hands.open(finish(open_model(tmp_path / "groups.wordscope")).model)
    after = hands.scene
    assert after is not before
    assert np.allclose(after.points, before.points, atol=1e-5)
    assert (after.axes, after.colouring.names) == (before.axes, before.colouring.names)
    assert np.array_equal(after.colouring.shades, before.colouring.shades)
    assert hands.axis_fields[0].text() == "bird0, bird6"


def test_saved_axes_that_cannot_be_drawn_can_be_corrected(hands):
    hands.use_method("axes")
    model = hands.session.current.model_to_save
    hands.open(replace(model, map=replace(model.map, axes=("he", "she", "poor", "ritch"))))
    assert "ritch" in hands.panel.empty.detail.text()
    hands.axis_fields[3].setText("rich")
    hands.press(Qt.Key.Key_Return, widget=hands.axis_fields[3])
    assert hands.scene.axes.top == "rich"
    assert hands.canvas.isVisible()


def test_a_real_tiny_model_is_mapped_in_each_space(bare, tiny_model):
    bare.open(tiny_model)
    assert len(bare.canvas.painted.named()) > 0.9 * len(tiny_model.embedding)
    bare.session.set_space("output")
    bare.rest()
    assert bare.panel.drawn.word_map.embedding is tiny_model.vectors("output")

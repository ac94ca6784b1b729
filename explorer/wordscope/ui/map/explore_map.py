"""The centre of Explore: the map panel, with the controls for a map of the current model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from wordscope.analyses.map import MapOfWords
from wordscope.analyses.maps.choices import Arrangement
from wordscope.analyses.maps.columns import LIST
from wordscope.core.arrays import Longs
from wordscope.figures.map.viewport import Viewport
from wordscope.projection.methods import AXES, PCA, TSNE
from wordscope.text.word_lists import WordList
from wordscope.ui.map.choices import MapChoices, as_record, from_record
from wordscope.ui.map.column_bars import ColumnBars, ColumnBox, columns_of
from wordscope.ui.map.dialogs import ask_tsne_settings
from wordscope.ui.map.extremes import ExtremesTable
from wordscope.ui.map.layout_controller import LayoutController
from wordscope.ui.map.method_bars import AxesBar, ComponentsBar, suggested_axes
from wordscope.ui.map.page_dialog import PageDialog
from wordscope.ui.map.panel import MapPanel
from wordscope.ui.map.scene_controller import SceneController
from wordscope.ui.map.toolbar import MapToolbar, tool
from wordscope.ui.map.words_box import WordsBox
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.text import Text


class ExploreMap(MapPanel):
    def __init__(self, session: Session) -> None:
        words, colours = WordsBox(session), ColumnBox("Colour by", "What the colours show.")
        more = tool("Filter", "sliders", "Label or filter the words by a column.", checkable=True)
        caption, share = Text("Colour by", "label"), [("Share as a web page…", self.share)]
        export = ResultMenu(session, "Map", self.result, text="Export", figure=self.figure, extra=share)
        toolbar = MapToolbar((TSNE, PCA, AXES), (words, caption, colours), export, (more,), {caption: ""})
        super().__init__("Map", toolbar, export)
        self.session, self.words, self.colours, self.more = session, words, colours, more
        self._export_picture = export.export
        self.choices, self.layouts = MapChoices.of(session), LayoutController(session, self)
        self.scenes = SceneController(session, self.layouts, self)
        self.components, self.axes, self.columns = ComponentsBar(), AxesBar(session), ColumnBars(session)
        self.extremes = ExtremesTable()
        for bar in (self.components, self.axes, self.columns):
            self.bars.addWidget(bar)
        self.body.addWidget(self.extremes)
        self.stop = self.status.add_link("Stop", self.layouts.stop)
        self.go_on = self.status.add_link("Continue", self.layouts.go_on)
        self.back = self.status.add_link("Show the whole map", self.layouts.show_commonest)
        self.settings = self.status.add_link("Settings", self._ask_settings)
        self.stop.setAccessibleName("Stop arranging the map")
        self.settings.setAccessibleName("t-SNE settings")
        self._connect()
        self._add_actions()
        self._show_state()
        session.keep_view("map", self._record, self._restore)

    def result(self) -> MapOfWords | None:
        return self.scenes.result()

    def share(self) -> PageDialog:
        dialog = PageDialog(self.session, self.window(), self.result())
        dialog.open()
        return dialog

    def offer_for_word(self, menu: QMenu, word: str, caption: str) -> None:
        menu.addAction(f"Map “{caption}” and its neighbours", partial(self._map_around, word))
        super().offer_for_word(menu, word, caption)

    def _connect(self) -> None:
        session, layouts, selected = self.session, self.layouts, self.session.selection.changed
        both = selected, self.choices.changed, session.models_changed
        follow(self, layouts.refresh, session.vectors_changed, layouts.due, *both)
        follow(self, self.scenes.refresh, layouts.mapped, session.neighbours.changed, *both)
        layouts.mapped.connect(self._show_layout)
        for signal in (
            layouts.query.changed,
            self.choices.changed,
            session.models_changed,
            self.more.toggled,
        ):
            signal.connect(self._show_state)
        self.toolbar.method.changed.connect(self._choose_method)
        self.colours.chosen.connect(self._colour_by)
        self.words.chosen.connect(self._choose_words)
        self.words.view_chosen.connect(self.pick_words_in_view)
        self.picked.connect(self._map_points)
        self.components.chosen.connect(self._choose_components)
        self.axes.chosen.connect(self._choose_axes)
        self.columns.filtered.connect(self._filter)
        self.extremes.word_chosen.connect(session.selection.select)

    def _add_actions(self) -> None:
        def usable() -> bool:
            return self.isVisible() and self.layouts.opened is not None

        def shareable() -> bool:
            return self.result() is not None or bool(self.session.project.results)

        commands: dict[str, tuple[str, Callable[[], object], str]] = {
            "map.fit": ("Fit the map", self.canvas.fit, "Ctrl+0"),
            "map.lasso": ("Lasso words on the map", self.toolbar.lasso.toggle, ""),
            "map.tsne": ("Map by t-SNE", partial(self._choose_method, TSNE), ""),
            "map.pca": ("Map by PCA", partial(self._choose_method, PCA), ""),
            "map.axes": ("Map on word axes", partial(self._choose_method, AXES), ""),
            "map.word_list": ("Map a word list…", self.words.ask_word_list, ""),
            "map.colour_by_lists": ("Colour the map by word lists", partial(self._colour_by, LIST), ""),
            "map.filter": ("Label or filter the map", self.more.toggle, ""),
        }
        self.session.actions.add(
            *(
                Action(id, title, run, "View > Map", keys, usable, group=5)
                for id, (title, run, keys) in commands.items()
            ),
            Action("page.export", "Share as a web page…", self.share, "File", enabled=shareable, group=5),
            Action("map.export", "Export the map…", self._export_picture, "File", enabled=usable, group=5),
        )

    def _show_state(self) -> None:
        layouts, arrangement, query = self.layouts, self.layouts.arrangement, self.layouts.query
        opened, word_map = layouts.opened, None if query.problem else layouts.word_map
        offered, method = columns_of(opened), arrangement.method
        self.toolbar.setEnabled(opened is not None)
        self.toolbar.method.set_value(method)
        self.words.show_arrangement(arrangement)
        self.colours.show_columns(offered, self.choices.look.colour)
        self.columns.show_state(offered, arrangement.only, self.more.isChecked())
        self.components.setVisible(method == PCA and self.components.across.count() > 0)
        self.axes.setVisible(method == AXES)
        self.axes.show_axes(arrangement, opened.model.vocabulary if opened else None)
        self.extremes.setVisible(word_map is not None and method == word_map.layout.method == AXES)
        self.canvas.thrifty = layouts.live or query.busy
        activity = (
            "Following training" if layouts.live else query.progress or "Stopped early" * layouts.stopped
        )
        self.status.show_activity(activity, layouts.live)
        self.stop.setVisible(query.busy and not layouts.live)
        self.go_on.setVisible(layouts.stopped)
        self.back.setVisible(not arrangement.is_whole)
        self.settings.setVisible(method == TSNE and word_map is not None and not activity)
        if word_map is None:
            self._explain_absence()
        elif not self.showing and self.isVisible():
            self.scenes.refresh()

    def _explain_absence(self) -> None:
        layouts = self.layouts
        self.caveats.hide()
        if layouts.opened is None:
            train = "Train", self.session.training_requested.emit
            self.show_message("No map yet", "Train a model, or open one, to see its words.", train)
        elif layouts.query.problem:
            step = "Try again", layouts.go_on
            if layouts.arrangement.method != TSNE or not layouts.arrangement.is_whole:
                step = "Show the usual map", partial(layouts.show_commonest, TSNE)
            self.show_message("No map to show", layouts.query.problem, step)
        elif layouts.stopped:
            self.show_message("Stopped", "The map was not begun.", ("Draw the map", layouts.go_on))
        else:
            self.show_message("Drawing the map…")

    def _show_layout(self) -> None:
        word_map = self.layouts.word_map
        if word_map is None:
            # Even a hidden map lets go of a model that was closed.
            self.scenes.refresh()
        elif word_map.layout.method == PCA:
            self.components.show_layout(word_map.layout)
        self.extremes.show_map(word_map)

    def _ask(self, **changes: Any) -> None:
        self.layouts.ask(replace(self.layouts.arrangement, **changes))

    def _choose_method(self, method: str) -> None:
        model, untyped = self.session.model, not any(self.layouts.arrangement.ends)
        self._ask(
            method=method, **suggested_axes(model.vocabulary) if method == AXES and untyped and model else {}
        )

    def _choose_words(self, changes: dict[str, Any]) -> None:
        if "word_list" in changes:
            # Or a word that was selected elsewhere would be added to the chosen ones.
            self.scenes.clear_highlight()
        self._ask(**{"word_list": None, "around": None} | changes)

    def _choose_components(self, across: int, up: int) -> None:
        self._ask(across=across, up=up)

    def _choose_axes(self) -> None:
        self._ask(**self.axes.ends)

    def _filter(self, only: str) -> None:
        self._ask(only=only)

    def _colour_by(self, name: str) -> None:
        self.choices.choose(look=replace(self.choices.look, colour=name))

    def _map_around(self, word: str) -> None:
        self.session.selection.select(word)
        self._choose_words({"around": WordList(())})

    def _map_points(self, points: Longs) -> None:
        if len(points) < 2:
            self.session.notify("That holds fewer than two words. Take in some more.")
        else:
            words = self.canvas.scene.words
            self._choose_words({"word_list": WordList(tuple(words[point] for point in points))})

    def _ask_settings(self) -> None:
        layouts = self.layouts
        ask_tsne_settings(self, layouts.arrangement, layouts.settings_known, layouts.start_afresh)

    def _record(self) -> dict[str, Any]:
        view = self.scenes.kept_view or self.canvas.viewport
        return {
            "models": {id: as_record(each) for id, each in self.layouts.arrangements.items()},
            "view": view and list(vars(view).values()),
            "filter_shown": self.more.isChecked(),
        }

    def _restore(self, record: dict[str, Any]) -> None:
        self.layouts.restore(
            {id: from_record(Arrangement, each) for id, each in record.get("models", {}).items()}
        )
        self.scenes.kept_view = Viewport(*map(float, record["view"])) if record.get("view") else None
        self.more.setChecked(bool(record.get("filter_shown")))

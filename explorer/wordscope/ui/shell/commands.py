"""The commands that belong to the window as a whole. Each feature adds its own beside them."""

from functools import partial
from typing import TYPE_CHECKING

from wordscope.ui.runtime.actions import Action, ActionList
from wordscope.ui.runtime.examples import EXAMPLES
from wordscope.ui.runtime.session import Session
from wordscope.ui.runtime.text_size import TEXT_SIZE_KEY, TEXT_SIZES, chosen_text_size, fits
from wordscope.ui.shell import command_search
from wordscope.ui.shell.help import HelpWindow
from wordscope.ui.shell.top_bar import model_choices
from wordscope.ui.text.documents import choose_documents, choose_folder
from wordscope.ui.widgets.dialogs import confirm
from wordscope.ui.widgets.style import SYSTEM, use_theme

if TYPE_CHECKING:
    from wordscope.ui.shell.window import MainWindow

_THEMES = {SYSTEM: "Follow the system", "light": "Light", "dark": "Dark"}
_RESTART = "Restart now"


def chosen_theme(session: Session) -> str:
    return str(session.preferences.value("theme", SYSTEM))


def add_window_commands(session: Session, window: "MainWindow") -> None:
    selection = session.selection
    examples = [
        Action(key, each.title, partial(session.example_requested.emit, key))
        for key, each in EXAMPLES.items()
    ]
    session.actions.add(
        Action(
            "text.open",
            "Open documents…",
            partial(choose_documents, session, window),
            "File",
            "Ctrl+D",
            group=-2,
        ),
        Action(
            "text.open_folder",
            "Open a folder…",
            partial(choose_folder, session, window),
            "File",
            "Ctrl+Shift+D",
            group=-2,
        ),
        ActionList("example", "Examples", "File", lambda: examples, group=-2),
        Action("window.quit", "Quit", window.close, "File", "Ctrl+Q", group=99),
        ActionList("model.switch", "Switch to", "Model", partial(model_choices, session), group=1),
        *(
            Action(
                f"workspace.{name}",
                f"Go to {title}",
                partial(window.show_workspace, name),
                "View > Go to",
                f"Ctrl+{number}",
            )
            for number, (name, title) in enumerate(window.titles.items(), 1)
        ),
        Action(
            "window.search",
            "Search words and commands",
            window.top_bar.search.open,
            "View",
            command_search.SHORTCUT,
            group=1,
        ),
        Action(
            "word.previous",
            "Previous word",
            selection.back,
            "View",
            "Alt+Left",
            lambda: selection.can_go_back,
            group=1,
        ),
        Action(
            "word.next",
            "Next word",
            selection.forward,
            "View",
            "Alt+Right",
            lambda: selection.can_go_forward,
            group=1,
        ),
        Action(
            "window.dismiss",
            "Dismiss messages",
            window.notices.dismiss_all,
            enabled=lambda: bool(window.notices.cards),
        ),
        ActionList(
            "theme", "Theme", "View", lambda: [_theme_choice(session, each) for each in _THEMES], group=9
        ),
        ActionList(
            "text_size",
            "Text size",
            "View",
            lambda: [_size_choice(session, window, each) for each in TEXT_SIZES],
            group=9,
        ),
        Action("window.reset_layout", "Reset the layout", window.explore.reset_layout, "View", group=9),
        Action(
            "window.full_screen",
            "Full screen",
            window.toggle_full_screen,
            "View",
            "F11",
            checked=window.isFullScreen,
            group=9,
        ),
        Action(
            "help.shortcuts",
            "Help and shortcuts",
            lambda: HelpWindow(session.actions, window).show(),
            "Help",
            "F1",
        ),
        Action("help.learn", "How word2vec works", partial(window.show_workspace, "learn"), "Help"),
    )


def _theme_choice(session: Session, choice: str) -> Action:
    def choose() -> None:
        session.preferences.setValue("theme", choice)
        use_theme(choice)

    return Action(choice, _THEMES[choice], choose, checked=lambda: chosen_theme(session) == choice)


def _size_choice(session: Session, window: "MainWindow", size: int) -> Action:
    def choose() -> None:
        question = f"Wordscope must start again to show text at {size}%. It will reopen your work."
        if answer := confirm(window, "Text size", question, _RESTART, "Wait for the next launch"):
            session.preferences.setValue(TEXT_SIZE_KEY, str(size))
        if answer == _RESTART:
            window.restart_wanted = window.close()

    has_room = fits(size, window.screen().size())
    return Action(
        str(size),
        f"{size}%" if has_room else f"{size}% (needs a larger screen)",
        choose,
        enabled=lambda: has_room,
        checked=lambda: chosen_text_size(session.preferences) == size,
    )

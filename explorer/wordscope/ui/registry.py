"""The parts of the window, by name. Each is imported after the window shows, and called with the session."""

from typing import TYPE_CHECKING, Final, Protocol

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class Window(Protocol):
    """What a feature may know of the main window."""

    workspaces: dict[str, "QWidget"]


# Each id has its title and its part. They follow "explore", which is always there.
WORKSPACES: Final[dict[str, tuple[str, str]]] = {
    "corpus": ("Corpus", "wordscope.ui.corpus.workspace:CorpusWorkspace"),
    "study": ("Study", "wordscope.ui.study.workspace:StudyWorkspace"),
    "compare": ("Compare", "wordscope.ui.compare.workspace:CompareWorkspace"),
    "learn": ("Learn", "wordscope.ui.learn.workspace:LearnWorkspace"),
}

# The centre of Explore.
MAP: Final = "wordscope.ui.map.explore_map:ExploreMap"

# The analyses that have a panel of their own: the action that brings it into view, and any tab of Explore.
# Every other analysis gets a panel made from its request.
PANELS: Final[dict[str, tuple[str, str]]] = {
    "train": ("workspace.explore", ""),
    "sweep": ("training.sweep", ""),
    "moved": ("training.moved", ""),
    "neighbours": ("workspace.explore", ""),
    "similarity": ("workspace.explore", ""),
    "analogy": ("workspace.explore", ""),
    "sentences": ("workspace.explore", "sentences"),
    "evaluate": ("workspace.explore", "scores"),
    "map": ("workspace.explore", ""),
    "themes": ("workspace.explore", "themes"),
    "uses": ("workspace.study", ""),
    "differences": ("workspace.study", ""),
    "scale": ("workspace.study", ""),
    "documents": ("workspace.study", ""),
    "grow": ("workspace.study", ""),
    "passages": ("workspace.study", ""),
    "compare": ("workspace.compare", ""),
    "align": ("workspace.compare", ""),
    "translate": ("workspace.compare", ""),
}

# The right of Explore, from the top.
SIDE_PANELS: Final[list[str]] = [
    "wordscope.ui.queries.neighbours_panel:NeighboursPanel",
    "wordscope.ui.queries.analogy_panel:AnalogyPanel",
]

# The tabs after Loss. A tab's `tools`, if it has them, stand at the right of the tab bar.
BOTTOM_TABS: Final[dict[str, tuple[str, str]]] = {
    "scores": ("Scores", "wordscope.ui.scores.scores_tab:ScoresTab"),
    "sentences": ("Sentences", "wordscope.ui.queries.sentences_tab:SentencesTab"),
    "themes": ("Themes", "wordscope.ui.map.themes_tab:ThemesTab"),
}

# Above and below the examples on the welcome screen.
WELCOME_PROJECTS: Final = "wordscope.ui.projects.earlier_work:ProjectsSection"
WELCOME_MODELS: Final = "wordscope.ui.models.welcome_section:ModelsSection"

# Called with the session and the window, to add actions and serve requests.
FEATURES: Final[list[str]] = [
    "wordscope.ui.generic.commands:add_analysis_commands",
    "wordscope.ui.corpus.pasting:add_paste_command",
    "wordscope.ui.corpus.forgetting:add_forget_commands",
    "wordscope.ui.text.documents:keep_texts_current",
    "wordscope.ui.models.commands:add_model_commands",
    "wordscope.ui.projects.commands:add_project_commands",
    "wordscope.ui.study.commands:add_study_commands",
    "wordscope.ui.compare.commands:add_compare_commands",
]

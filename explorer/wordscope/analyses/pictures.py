"""A result that is a picture as well as a table."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordscope.analyses.binding import as_path, refuse_unknown
from wordscope.analyses.result import Result
from wordscope.core.errors import WordscopeError
from wordscope.core.options import options_of
from wordscope.figures.print_layout import PrintLayout
from wordscope.figures.theme import DARK, LIGHT, Theme
from wordscope.io.atomic import write_whole

if TYPE_CHECKING:
    from wordscope.figures.export import Figure

THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


def layout_of(options: dict[str, Any]) -> PrintLayout:
    refuse_unknown(options, options_of(PrintLayout))
    return PrintLayout(**options)


@dataclass(frozen=True, eq=False, repr=False)
class Pictured(Result):
    """Qt is loaded only when the picture is painted, so a table needs none of a desktop's libraries."""

    def figure(self, theme: Theme) -> "Figure":
        raise NotImplementedError

    @property
    def returned(self) -> Any:
        return self

    def save(self, path: str | Path, theme: str = LIGHT.name, **layout: Any) -> None:
        """Write the picture as .png, .svg or .pdf. `layout` takes the options of `PrintLayout`."""
        if not isinstance(theme, str) or theme not in THEMES:
            raise WordscopeError(f"The theme must be {' or '.join(THEMES)}, not {theme!r}.")
        path = as_path(path, "The file")
        content = self._rendered(path, THEMES[theme], layout_of(layout))
        write_whole(path, content)

    def _rendered(self, path: Path, theme: Theme, layout: PrintLayout) -> bytes:
        from wordscope.figures.export import PRINT_DPI, SCREEN_DPI, drawing_of, render_figure
        from wordscope.figures.plate import set_plate

        figure = set_plate(drawing_of(self.figure(theme), self.notes), layout, theme).figure
        dpi = PRINT_DPI if layout.width else SCREEN_DPI
        return render_figure(path, figure.paint, figure.size, self.title, dpi)

    def _repr_png_(self) -> bytes:
        return self._rendered(Path("picture.png"), LIGHT, PrintLayout())

    def _repr_html_(self) -> str:
        """Jupyter prefers this to the picture, so there is none."""
        return None  # type: ignore[return-value]

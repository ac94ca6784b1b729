"""The figures that go with a result on the page. Charts can be painted on the main thread only."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from wordscope.analyses.charts import charts_of
from wordscope.analyses.page.articles import Picture
from wordscope.analyses.pictures import Pictured
from wordscope.analyses.result import Result
from wordscope.figures.export import Figure, drawing_of, render_figure
from wordscope.figures.plate import set_plate
from wordscope.figures.print_layout import PrintLayout
from wordscope.figures.theme import LIGHT

# In millimetres at 96 pixels to the inch: the page's column, and a phone's.
_WIDTHS = 190, 95
_TYPE_SIZE, _DPI = 9, 192


def pictures_of(result: Result) -> Iterator[Picture]:
    from wordscope.figures.charts.figure import chart_figure

    def picture(figure: Figure, suffix: str, media_type: str) -> Picture:
        # The page has the caveats and the origin as text.
        drawing = replace(drawing_of(figure), notes=())
        plates = (set_plate(drawing, PrintLayout(each, None, _TYPE_SIZE), LIGHT).figure for each in _WIDTHS)
        wide, narrow = (render_figure(Path(f"figure{suffix}"), *each[:2], dpi=_DPI) for each in plates)
        return Picture(drawing.title or "The result as a figure", media_type, wide, narrow)

    if isinstance(result, Pictured):
        # Thousands of dots or cells are smaller as pixels than as shapes.
        yield picture(result.figure(LIGHT), ".png", "image/png")
    for chart in charts_of(result):
        if chart.series:
            yield picture(chart_figure(chart, LIGHT), ".svg", "image/svg+xml")

"""Word forms merging into stems on one side, and into lemmas on the other."""

from PySide6.QtCore import QPointF, QRectF

from wordscope.core.wording import counted
from wordscope.figures.fonts import MEDIUM, REGULAR
from wordscope.learn.lesson.forms import WordForms
from wordscope.learn.pictures.formula import Result
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.number_tables import HEADING_HEIGHT, Rows, draw_heading
from wordscope.learn.pictures.one_hot import FORMS, PARTS
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.sheet import CENTRE, Sheet
from wordscope.learn.pictures.stages import STAGE_BAR_HEIGHT, draw_stages

_TOP = STAGE_BAR_HEIGHT + HEADING_HEIGHT + 8
_WIDTH, _GAP = 180, 150


def forms_picture(forms: WordForms | None, *, enlarged: bool = False) -> Picture:
    """There are no forms until the dictionary has been read."""
    if forms is None:
        return Picture("Reading the dictionary", 1100, _TOP + 262, _draw_waiting)

    def draw(sheet: Sheet) -> None:
        draw_stages(sheet, PARTS, FORMS)
        rows, left = Rows.within(_TOP, sheet.height - 12, len(forms.forms), 34), (sheet.width - _WIDTH) / 2
        _draw_entries(sheet, rows, left, 0, "As written", forms.forms)
        _draw_entries(sheet, rows, left, -1, "Stems: endings cut by rule", forms.stems)
        _draw_entries(sheet, rows, left, 1, "Lemmas: from a dictionary", forms.lemmas)

    triples = zip(forms.forms, forms.stems, forms.lemmas, strict=True)
    description = "; ".join(
        f"{form} has the stem {stem} and the lemma {lemma}" for form, stem, lemma in triples
    )
    return Picture(description, 880 if enlarged else 1100, _TOP + max(250, 20 * len(forms.forms)) + 12, draw)


def forms_note(forms: WordForms | None) -> Note:
    written, stems, lemmas = "forms", "stems", "lemmas"
    if forms:
        written = counted(len(set(forms.forms)), "form")
        stems, lemmas = counted(len(set(forms.stems)), "stem"), counted(len(set(forms.lemmas)), "lemma")
    return Note(
        PARTS[FORMS],
        "Part 4 of 4",
        "Every spelling gets a row of its own, unless forms are merged first. Stemming is crude: it misses "
        "irregular forms, and can join strangers. Lemmatisation looks each form up.",
        (f"{written}  →  ", Result(stems), "  or  ", Result(lemmas)),
        "Merging gives each row more examples, but then apple and apples can no longer be compared.",
    )


def _draw_entries(
    sheet: Sheet, rows: Rows, middle_left: float, side: int, name: str, terms: list[str]
) -> None:
    """A vocabulary, to the left or right of the forms, with a link from each form to its entry."""
    theme, left = sheet.theme, middle_left + side * (_WIDTH + _GAP)
    entries = list(dict.fromkeys(terms))
    draw_heading(
        sheet, QRectF(left, STAGE_BAR_HEIGHT, _WIDTH, 1), "", name, f"{counted(len(entries), 'row')} of W"
    )
    for place, entry in enumerate(entries):
        members = [row for row, term in enumerate(terms) if term == entry]
        merged = len(members) > 1
        chip = rows.rect(0, left, _WIDTH).adjusted(0, 1.5, 0, -1.5)
        chip.moveCenter(
            QPointF(chip.center().x(), rows.top + (place + 0.5) * (rows.bottom - rows.top) / len(entries))
        )
        colour = theme.accent if merged else theme.border
        sheet.box(chip, theme.selection if merged else theme.panel, colour, radius=4)
        ink, weight = (theme.accent, MEDIUM) if merged else (theme.text, REGULAR)
        sheet.text(chip.adjusted(6, 0, -6, 0), entry, 13, ink, weight, CENTRE)
        for row in members if side else ():
            start = rows.point(row, middle_left + _WIDTH * (side > 0))
            sheet.link(start, QPointF(left + _WIDTH * (side < 0), chip.center().y()), colour)


def _draw_waiting(sheet: Sheet) -> None:
    draw_stages(sheet, PARTS, FORMS)
    sheet.text(sheet.rect, "Reading the dictionary…", 13, sheet.theme.hint, align=CENTRE)

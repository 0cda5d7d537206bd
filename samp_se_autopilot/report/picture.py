"""A report as one PNG."""

from __future__ import annotations

import io

from matplotlib.figure import Figure
from PIL import Image

from samp_se_autopilot.report import drawing
from samp_se_autopilot.report.analysis import Report
from samp_se_autopilot.report.chapter import Chapter
from samp_se_autopilot.report.run import TRACK, Table, printable
from samp_se_autopilot.report.style import MUTED, WARNING

_MARGIN, _LINE = 0.25, 0.21  # inches
_LETTER = 0.078
_MOST_WARNINGS, _MOST_ROWS = 5, 8


def picture(report: Report) -> bytes:
    sheet = drawing.Sheet()
    sheet.height = _MARGIN
    for warning in report.warnings[:_MOST_WARNINGS]:
        sheet.words(_MARGIN, printable(warning, 140), color=WARNING, weight="bold")
        sheet.height += _LINE * 1.3
    for chapter in report.chapters:
        _add_chapter(sheet, chapter)
    return as_png(sheet.finish(), dpi=110)


def as_png(figure: Figure, dpi: int) -> bytes:
    """With a palette, which a plot does not outgrow, it is a third of the size."""
    drawn, packed = io.BytesIO(), io.BytesIO()
    figure.savefig(drawn, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
    with Image.open(drawn) as image:
        image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(packed, "png")
    return packed.getvalue()


def _add_chapter(sheet: drawing.Sheet, chapter: Chapter) -> None:
    runs = chapter.runs
    heading = chapter.kind.capitalize() + f": {len(runs)} runs" * chapter.is_crowd
    sheet.words(_MARGIN, heading, size=14, weight="bold")
    sheet.height += 0.34
    _add_table(sheet, chapter, chapter.summaries)
    drawing.add_modes(sheet, chapter)
    panels = chapter.panels
    maps = [panel for panel in panels if panel.section == TRACK]
    others = [panel for panel in panels if panel.section != TRACK]
    beside = max(0, 3 - len(maps))
    drawing.add_panels(sheet, chapter, maps + others[:beside], 2.2, 3)
    drawing.add_panels(sheet, chapter, others[beside:], 0.95, 3)
    sheet.height += 0.1
    _add_table(sheet, chapter, chapter.links)


def _add_table(sheet: drawing.Sheet, chapter: Chapter, table: Table) -> None:
    """Names on the left, and figures to the right, as far apart as there is room for."""
    if not (rows := table.rows[:_MOST_ROWS]):
        return
    headings = [each.replace(" latency", "").replace(" interval", "") for each in table.headings]
    letters = [max(map(len, column)) + 2 for column in zip(headings, *rows, strict=True)][1:]
    room = drawing.WIDTH - 2 * _MARGIN
    each_letter = min(0.095, (room - 3.2) / sum(letters))
    longest = int((room - 0.2 - each_letter * sum(letters)) / _LETTER)
    for number, (name, *cells) in enumerate([headings, *rows], start=-1):
        look = {"color": MUTED, "size": 8} if number < 0 else {}
        if number >= 0:
            sheet.words(_MARGIN, "■", color=chapter.colours[number])
            sheet.words(_MARGIN + 0.2, printable(name, longest))
        for column, cell in enumerate(cells, start=1):
            right = drawing.WIDTH - _MARGIN - each_letter * sum(letters[column:])
            sheet.words(right, cell, ha="right", **look)
        sheet.height += _LINE
    if len(table.rows) > len(rows):
        sheet.words(_MARGIN + 0.2, f"and {len(table.rows) - len(rows)} more", color=MUTED)
        sheet.height += _LINE
    sheet.height += 0.1

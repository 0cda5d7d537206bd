"""A report as one HTML page, which needs nothing else."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from importlib import resources

import jinja2
from markupsafe import Markup

from samp_se_autopilot.report import drawing
from samp_se_autopilot.report.analysis import Report
from samp_se_autopilot.report.chapter import Chapter
from samp_se_autopilot.report.run import COMMANDS, INNER, LINK, TARGETS, TRACK, printable

MOST_ROWS = 2000  # of any one table
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def page(report: Report) -> bytes:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.tests["figure"] = lambda cell: re.fullmatch(r"–|[-0-9.,]+( of [0-9]+)?", cell)
    environment.filters["unbroken"] = _unit_kept_on
    source = resources.files(__package__).joinpath("page.html.jinja").read_text("utf-8")
    template = environment.from_string(source)
    return template.render(report=report, plots=_plots, most_rows=MOST_ROWS).encode()


def _unit_kept_on(heading: str) -> Markup:
    return Markup("&nbsp;").join(printable(heading).rsplit(" ", 1))


def _plots(chapter: Chapter) -> Iterator[tuple[str, Markup]]:
    for section in (TRACK, TARGETS, INNER, COMMANDS, LINK):
        sheet, panels = (
            drawing.Sheet(),
            [each for each in chapter.panels if each.section == section],
        )
        if section == TARGETS:
            drawing.add_modes(sheet, chapter)
        if panels and section == TRACK:
            drawing.add_panels(sheet, chapter, panels, 3.4, len(panels))
        elif panels:
            columns = 3 if section == COMMANDS else 2
            drawing.add_panels(sheet, chapter, panels, 1.7 if section == TARGETS else 1.3, columns)
        if sheet.height:
            picture = io.StringIO()
            sheet.finish().savefig(picture, format="svg", dpi=130, metadata=_NO_METADATA)
            yield section, Markup("<svg" + picture.getvalue().partition("<svg")[2])

"""A report as one HTML page, which needs nothing else."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from importlib import resources

import jinja2
from markupsafe import Markup

from samp_se_autopilot.report import drawing
from samp_se_autopilot.report.analysis import Chapter, Report
from samp_se_autopilot.report.run import COMMANDS, INNER, LINK, TARGETS, TRACK, Table, printable

MOST_ROWS = 500  # of any one table


def page(report: Report) -> bytes:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.tests["figure"] = lambda cell: re.fullmatch(r"–|[-0-9.,]+( of [0-9]+)?", cell)
    source = resources.files(__package__).joinpath("page.html.jinja").read_text("utf-8")
    return (
        environment.from_string(source)
        .render(
            report=report,
            plots=_plots,
            colour=drawing.colour,
            parameters=_parameters,
            most_rows=MOST_ROWS,
            link_section=LINK,
        )
        .encode()
    )


def _plots(chapter: Chapter) -> Iterator[tuple[str, Markup]]:
    shown = chapter.panels
    for section in (TRACK, TARGETS, INNER, COMMANDS, LINK):
        sheet, panels = drawing.Sheet(), [each for each in shown if each.section == section]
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


_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def _parameters(chapter: Chapter) -> tuple[Table, Table]:
    """At the start: those in which the runs differ, and those that they share."""
    runs = [run for run in chapter.runs if run.parameters]
    values = {
        name: [run.parameters.get(name, "–") for run in runs]
        for name in dict.fromkeys(name for run in runs for name in run.parameters)
    }
    differing = [(name, *each) for name, each in values.items() if len(set(each)) > 1]
    shared = [(name, each[0]) for name, each in values.items() if len(set(each)) == 1]
    return (
        Table(("parameter", *(run.name for run in runs)), [] if chapter.is_crowd else differing),
        Table(("parameter", "value"), shared),
    )

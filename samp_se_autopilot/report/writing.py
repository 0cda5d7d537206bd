"""From bags to a page or a picture."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from samp_se_autopilot.report.analysis import analyse
from samp_se_autopilot.report.output import check_output, write_output
from samp_se_autopilot.report.page import page
from samp_se_autopilot.report.picture import picture
from samp_se_autopilot.report.style import styled

FORMATS = {".html": page, ".png": picture}


def write_report(bags: Sequence[Path], output: Path, namespace: str | None = None) -> None:
    """Its suffix chooses the format. Raises `InputError`, and then `output` is as it was."""
    check_output(output, FORMATS)
    with styled(), np.errstate(all="ignore"):  # a bag may hold any number at all
        content = FORMATS[output.suffix.lower()](analyse(bags, namespace))
    write_output(output, content)

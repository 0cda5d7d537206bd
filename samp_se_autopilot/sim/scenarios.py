"""Finding and reading files of cases."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from samp_se_autopilot.documents import blaming, read_document
from samp_se_autopilot.paths import config_folder
from samp_se_autopilot.settings import InputError, parse
from samp_se_autopilot.sim.docking_case import DockingCase, DockingFile
from samp_se_autopilot.sim.flight_case import FlightCase, FlightFile
from samp_se_autopilot.sim.random_cases import random_case

type Case = FlightCase | DockingCase

MAX_ID_LENGTH = 60  # it has to fit in a file name


def shipped() -> dict[str, Path]:
    """The package's own scenarios and benchmarks, by name."""
    config = config_folder()
    files = [*sorted(config.glob("scenarios/*.yaml")), *sorted(config.glob("benchmarks/*.json"))]
    return {file.stem: file for file in files}


def locate(scenario: str) -> Path:
    """A user's file, or else a shipped one of that name."""
    path = Path(scenario).expanduser()
    if path.exists() and not path.is_dir():
        return path.absolute()
    if scenario.casefold() not in shipped():
        raise InputError(f"{scenario}: no such file; the shipped ones are {', '.join(shipped())}")
    return shipped()[scenario.casefold()]


def load_cases(scenario: str) -> Sequence[Case]:
    path = locate(scenario)
    with blaming(path):
        document = read_document(path)
        cases: Sequence[Case]
        if _format_of(document) == "flight-cases/1":
            cases = parse(FlightFile, document).cases
        else:
            file = parse(DockingFile, document)
            seeds = range(file.first_seed, file.first_seed + file.random_cases)
            cases = [*file.resolved(), *[random_case(s)._replace(model=file.model) for s in seeds]]
        if not cases:
            raise InputError("it has no cases")
        for case_id, uses in Counter(case.id for case in cases).items():
            if uses > 1:
                raise InputError(f"{uses} cases have the id {case_id!r}")
            if not 0 < len(case_id) <= MAX_ID_LENGTH:
                raise InputError(f"an id must have 1 to {MAX_ID_LENGTH} characters: {case_id!r}")
        return cases


def pick(cases: Sequence[Case], case_id: str) -> Case:
    exact = [case for case in cases if case.id == case_id]
    matches = exact or [case for case in cases if case.id.casefold() == case_id.casefold()]
    if len(matches) != 1:
        ids = ", ".join(case.id for case in cases[:100])
        raise InputError(f"no case has the id {case_id!r}; the ids are {ids}")
    return matches[0]


def load_case[C: (FlightCase, DockingCase)](kind: type[C], scenario: str, case_id: str) -> C:
    """One case of a file: the first, unless an id is given."""
    cases = load_cases(scenario)
    case = pick(cases, case_id) if case_id else cases[0]
    if not isinstance(case, kind):
        wanted = "flight" if kind is FlightCase else "docking"
        raise InputError(f"{scenario} does not hold {wanted} cases")
    return case


def _format_of(document: object) -> str:
    entries = document if isinstance(document, dict) else {}
    written = next((entries[key] for key in entries if str(key).casefold() == "format"), None)
    formats = Literal["flight-cases/1", "docking-cases/1"]
    return parse(formats, written, "format")  # type: ignore[arg-type]

"""Where, and by how much, a replay's commands differ from the recorded ones."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from samp_se_autopilot.recording.replay import Answers

SAME_STRETCH_S = 1.0
NOTABLE_SHARE = 0.05  # of the largest difference; two laws never agree exactly, even at rest

COMPONENTS = {
    "flight": ("roll rate", "pitch rate", "yaw rate"),
    "docking": (
        *("forward throttle", "left throttle", "up throttle"),
        *("roll rate", "pitch rate", "yaw rate", "latch"),
    ),
}


@dataclass
class Stretch:
    from_s: float
    to_s: float
    max_difference: float
    at_s: float
    component: str


@dataclass
class Differences:
    """A command that only one side gave counts as its distance from zero."""

    recorded_controllers: list[str] = field(default_factory=list)
    controllers: list[str] = field(default_factory=list)
    states: int = 0
    commands: int = 0  # states that either side answered
    identical: int = 0
    only_recorded: int = 0
    only_replayed: int = 0
    max_command_difference: float = 0.0
    first_difference_s: float | None = None
    stretches: list[Stretch] = field(default_factory=list)


def compare(answers: Iterable[Answers], kind: str) -> Differences:
    found, moments = Differences(), []
    for seconds, recorded, replayed, recorded_by, replayed_by in answers:
        found.states += 1
        if not (recorded or replayed):
            continue
        for names, name in (
            (found.recorded_controllers, recorded_by),
            (found.controllers, replayed_by),
        ):
            names += [name] * (name not in names)
        found.commands += 1
        found.identical += recorded == replayed
        found.only_recorded += not replayed
        found.only_replayed += not recorded
        if recorded != replayed:
            pairs = zip_longest(recorded or (), replayed or (), fillvalue=0.0)
            gaps = [
                abs(theirs - ours) if math.isfinite(theirs) else abs(ours) for theirs, ours in pairs
            ]
            gap, component = max(zip(gaps, COMPONENTS[kind], strict=True))
            moments.append(Stretch(seconds, seconds, gap, seconds, component))

    if moments:
        found.first_difference_s = moments[0].at_s
        found.max_command_difference = largest = max(each.max_difference for each in moments)
        found.stretches = _joined(m for m in moments if m.max_difference >= NOTABLE_SHARE * largest)
    return found


def _joined(moments: Iterable[Stretch]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for moment in moments:
        if stretches and moment.at_s - stretches[-1].to_s <= SAME_STRETCH_S:
            last = stretches.pop()
            worst = max(last, moment, key=lambda each: each.max_difference)
            moment = Stretch(
                last.from_s, moment.at_s, worst.max_difference, worst.at_s, worst.component
            )
        stretches.append(moment)
    return stretches

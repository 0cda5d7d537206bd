"""A vehicle's messages in the order that its controller met them.

A recorder hears each topic separately, so the order on a bag is only nearly that. But all that a
controller says has the stamp of the newest state that it had, which puts it exactly.
"""

from __future__ import annotations

import bisect
import itertools
import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.recording.reading import Bag, Vehicle
from samp_se_autopilot.topics import DOCKING_PLAN, PILOT_INPUT, VEHICLES, Topic

IN_FORCE_FOR_THEIR_STATE = (PILOT_INPUT, DOCKING_PLAN)

type Entry = tuple[Topic, Any]


class Turn(NamedTuple):
    log_ns: int
    before: list[Entry]
    state: Any  # None if the controller never had it, or the bag has yet to have one
    commands: list[Any]  # recorded
    after: list[Entry]


def turns(bag: Bag, vehicle: Vehicle) -> Iterator[Turn]:
    topics, namespace = VEHICLES[vehicle.kind], vehicle.namespace
    index = _StateIndex(bag.raw([topics.state], namespace))
    placed: defaultdict[int, list[tuple[Topic, bytes]]] = defaultdict(list)
    seen, answered = set(), set()
    for topic, log_ns, data in bag.raw([PILOT_INPUT, *topics.outputs], namespace):
        number = index.stamped_as(data, log_ns)
        if number is None:
            number = index.newest_at(log_ns) + (topic in IN_FORCE_FOR_THEIR_STATE)
        elif topic is not PILOT_INPUT:
            seen.add(number)
        if topic is topics.command:
            answered.add(number)
        if topic in (topics.command, topics.setup, *IN_FORCE_FOR_THEIR_STATE):
            placed[number].append((topic, data))
    told = {number for number in placed if any(t is topics.setup for t, _ in placed[number])}
    missed = _missed(len(index.logs), seen, answered, told)

    def turn(number: int, log_ns: int, state: bytes | None) -> Turn:
        entries = [(topic, bag.decode(topic, data)) for topic, data in placed.pop(number, ())]
        return Turn(
            log_ns,
            [entry for entry in entries if entry[0] in IN_FORCE_FOR_THEIR_STATE],
            None if state is None or number in missed else bag.decode(topics.state, state),
            [message for topic, message in entries if topic is topics.command],
            [entry for entry in entries if entry[0] is topics.setup],
        )

    yield turn(-1, index.logs[0], None)
    for number, (_, log_ns, state) in enumerate(bag.raw([topics.state], namespace)):
        yield turn(number, log_ns, state)


class _StateIndex:
    def __init__(self, states: Iterator[tuple[Topic, int, bytes]]) -> None:
        self.logs: list[int] = []
        self._by_stamp: defaultdict[int, list[int]] = defaultdict(list)
        for number, (_, log_ns, data) in enumerate(states):
            self.logs.append(log_ns)
            self._by_stamp[_stamp_ns(data)].append(number)
        self._by_stamp.pop(0, None)  # which is no stamp at all

    def stamped_as(self, data: bytes, log_ns: int) -> int | None:
        """Stamps repeat when a link sticks or time jumps back: this is the nearest on the bag."""
        alike = self._by_stamp.get(_stamp_ns(data), [])
        later = bisect.bisect_left(alike, log_ns, key=self.logs.__getitem__)
        around = alike[max(0, later - 1) : later + 1]
        return min(around, key=lambda number: abs(self.logs[number] - log_ns), default=None)

    def newest_at(self, log_ns: int) -> int:
        return bisect.bisect_right(self.logs, log_ns) - 1


def _stamp_ns(data: bytes) -> int:
    """Each of these messages begins with it, after four bytes that give the byte order."""
    layout = "<iI" if data[1:2] == b"\x01" else ">iI"
    seconds, nanoseconds = struct.unpack(layout, data[4:12].ljust(8))
    return int(seconds * SECOND_NS + nanoseconds)


def _missed(count: int, seen: set[int], answered: set[int], told: set[int]) -> set[int]:
    """A busy node skips to the newest state. It shows as silence in the midst of its answers."""
    missed: set[int] = set()
    if answered:
        for before, after in itertools.pairwise([-1, *sorted(seen), count]):
            was_flying = before in answered or before == -1
            if (was_flying and after == count) or (
                (was_flying or before in told) and after in answered
            ):
                missed.update(range(before + 1, after))
    return missed

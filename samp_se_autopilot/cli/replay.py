"""samp-se replay"""

from __future__ import annotations

import json
from argparse import Namespace
from dataclasses import asdict

from rich.console import Console
from rich.table import Table
from rich.text import Text

from samp_se_autopilot.cli.options import parameter_changes
from samp_se_autopilot.recording.differences import Differences, compare
from samp_se_autopilot.recording.reading import open_bag
from samp_se_autopilot.recording.replay import replay

MOST_ROWS = 20


def run(options: Namespace) -> int:
    changes = parameter_changes(options)
    with open_bag(options.bag) as bag, Console(stderr=True).status("Replaying"):
        found = {
            vehicle.namespace or "/": compare(replay(bag, vehicle, changes), vehicle.kind)
            for vehicle in bag.vehicles(options.namespace)
        }
    if options.json:
        summary = {
            "max_command_difference": max(each.max_command_difference for each in found.values()),
            "exact": all(each.identical == each.commands for each in found.values()),
            "cut_short": bag.is_cut,
            "vehicles": {name: asdict(each) for name, each in found.items()},
        }
        print(json.dumps(summary, indent=1))
        return 0

    console = Console(highlight=False, soft_wrap=True)
    if bag.is_cut:
        console.print("The bag was cut short, and is replayed up to the cut.")
    for name, each in found.items():
        console.print(Text(f"{name}: {_verdict(each)}", "bold"))
        if each.stretches:
            console.print(_table(each))
    return 0


def _verdict(found: Differences) -> str:
    if not found.commands:
        return f"none of the {found.states} states was answered, on the bag or now"
    ours, theirs = " then ".join(found.controllers), " then ".join(found.recorded_controllers)
    against = f"{ours} against the recorded {ascii(theirs)[1:-1]}"
    if found.identical == found.commands:
        return f"{against}: all {found.commands} commands are identical"
    verdict = f"{against}: {found.commands - found.identical} of {found.commands} commands differ"
    verdict += (
        f", from {found.first_difference_s:.2f} s, by up to {found.max_command_difference:.3g}"
    )
    if found.only_recorded or found.only_replayed:
        verdict += f"; {found.only_recorded} are only on the bag, and {found.only_replayed} are new"
    return verdict


def _table(found: Differences) -> Table:
    table = Table("from s", "to s", "most", "at s", "in", box=None, pad_edge=False)
    largest = sorted(found.stretches, key=lambda each: -each.max_difference)[:MOST_ROWS]
    for each in sorted(largest, key=lambda each: each.from_s):
        figures = each.from_s, each.to_s, each.max_difference, each.at_s
        table.add_row(*map(format, figures, (".2f", ".2f", ".3g", ".2f")), each.component)
    return table

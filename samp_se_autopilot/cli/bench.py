"""samp-se bench"""

from __future__ import annotations

import importlib
import json
from argparse import Namespace

from rich.console import Console
from rich.table import Table

from samp_se_autopilot.bench import GROUPS
from samp_se_autopilot.bench.figure import Figure


def run(options: Namespace) -> int:
    figures: list[Figure] = []
    with Console(stderr=True).status("Measuring") as status:
        for group in options.only or GROUPS:
            for figure in importlib.import_module(f"samp_se_autopilot.bench.{group}").measure():
                figures.append(figure)
                status.update(f"Measured {figure.name}")
    if options.json:
        print(json.dumps([figure._asdict() for figure in figures], indent=1))
        return 0

    table = Table("figure", "measured", "baseline", "ratio", box=None, pad_edge=False)
    for name, value, unit, baseline in figures:
        compared = (f"{baseline:.4g} {unit}", f"{value / baseline:.2f}") if baseline else ()
        table.add_row(name, f"{value:.4g} {unit}", *compared)
    Console(highlight=False, width=110).print(table)
    return 0

"""samp-se up"""

from __future__ import annotations

from argparse import Namespace

from samp_se_autopilot.cli.watching import watch
from samp_se_autopilot.graph.arguments import split_assignments
from samp_se_autopilot.graph.description import describe


def run(options: Namespace) -> int:
    graph = describe(options.graph, split_assignments(options.assignments))
    return 0 if watch({options.graph: graph}) else 1

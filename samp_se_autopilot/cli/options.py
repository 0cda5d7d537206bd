"""Options that several commands take."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from samp_se_autopilot.graph.arguments import split_assignments


def add_parameter_options(parser: ArgumentParser) -> None:
    parser.add_argument("--controller", metavar="NAME")
    parser.add_argument(
        "-p",
        "--param",
        metavar="name:=value",
        action="append",
        default=[],
        help="set a parameter of the controller's node; repeatable",
    )


def parameter_changes(options: Namespace) -> dict[str, str]:
    changes = split_assignments(options.param)
    return changes | {"controller": options.controller} if options.controller else changes

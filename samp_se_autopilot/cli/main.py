"""The command line. Each command is imported only when it is run, which keeps --help quick."""

from __future__ import annotations

import argparse
import importlib
import sys
from pathlib import Path

from samp_se_autopilot.bench import GROUPS, ON_REQUEST
from samp_se_autopilot.cli.options import add_parameter_options
from samp_se_autopilot.graph.arguments import ARGUMENTS
from samp_se_autopilot.settings import InputError


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="samp-se", description="Fly planes and dock ships on ROS 2."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    demo = command("demo", "fly a climbing turn and dock a ship, then write bags and a report")
    demo.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=Path,
        help="a new folder; one in recordings/ by default",
    )

    up = command("up", "start the same nodes as a launch file, without ros2 launch")
    graphs = up.add_subparsers(dest="graph", required=True)
    for kind, arguments in ARGUMENTS.items():
        listing = [f"  {name + ':=':<22}{each.description}" for name, each in arguments.items()]
        graphs.add_parser(
            kind,
            help=f"as {kind}.launch.py",
            epilog="\n".join(["arguments:", *listing]),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        ).add_argument("assignments", nargs="*", metavar="name:=value")

    sim = command("sim", "fly a file of cases headless, and score them")
    sim.add_argument("file", metavar="FILE", help="YAML or JSON, or the name of a shipped one")
    add_parameter_options(sim)
    sim.add_argument("--only", metavar="ID", action="append", help="just this case; repeatable")
    sim.add_argument(
        "--with",
        dest="conditions",
        choices=("faults", "station"),
        action="append",
        default=[],
        help="dock with wrong figures on a bad link, or with a station and ground; repeatable",
    )
    sim.add_argument("--trace", metavar="DIR", type=Path, help="write DIR/<id>.csv for each case")
    sim.add_argument("--bag", metavar="DIR", type=Path, help="record DIR/<id>/ for each case")
    sim.add_argument("--plot", metavar="FILE", type=Path, help="plot times against the original's")
    sim.add_argument("--json", action="store_true", help="print the scores as JSON")

    report = command("report", "plot and score bags, in one HTML page or PNG")
    report.add_argument("bags", metavar="BAG", type=Path, nargs="+", help="several are overlaid")
    report.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)

    replay = command("replay", "feed a bag's states to a controller, and compare its commands")
    replay.add_argument("bag", metavar="BAG", type=Path)
    add_parameter_options(replay)
    replay.add_argument("--json", action="store_true", help="print the differences as JSON")
    for reader in (report, replay):
        reader.add_argument("--namespace", metavar="NS", help="just this vehicle")

    bench = command("bench", "measure the speed figures in the docs")
    bench.add_argument(
        "--only", choices=GROUPS + ON_REQUEST, action="append", help="just these figures"
    )
    bench.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser


def main(words: list[str] | None = None) -> int:
    options = build_parser().parse_args(words)
    try:
        status: int = importlib.import_module(f"{__package__}.{options.command}").run(options)
    except InputError as error:
        print(f"samp-se: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status

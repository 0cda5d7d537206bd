import json
import signal
import subprocess
import sys

import pytest

from samp_se_autopilot.cli.main import main
from samp_se_autopilot.msg import AutopilotStatus, DockingStatus
from samp_se_autopilot.sim.ship import Inputs, ShipBody
from support.data import DATA, ROOT, SAMP_SE, read_trace, vector
from support.docking import docking_case
from support.recording import replayed


def test_sim_prints_a_table_and_the_speed_up(capsys):
    assert main(["sim", "docking", "--only", "M05", "--only", "m06"]) == 0
    heading, first, second, summary = capsys.readouterr().out.splitlines()
    assert "original s" in heading
    assert [first.split()[:2], second.split()[:2]] == [["M05", "docked"], ["M06", "docked"]]
    assert "2 of 2 finished, 2 clean" in summary
    assert "x the original's speed" in summary


def test_sim_writes_traces_that_replay(tmp_path):
    assert main(["sim", "landing_pad", "--trace", str(tmp_path), "-p", "speed_setting:=3"]) == 0
    rows, body = read_trace(tmp_path / "landing_pad.csv"), ShipBody(docking_case())
    assert list(rows[0])[:-1] == list(read_trace(DATA / "docking_traces/M06_speed2.csv")[0])
    for row in rows:
        assert body.motion.position == vector(row, "p")
        inputs = vector(row, "u+"), vector(row, "u-"), vector(row, "rate_")
        body.advance(Inputs(*inputs, row["rate_written"], row["dampeners"]))


def test_sim_fails_on_a_crash_and_keeps_an_odd_id_as_text(tmp_path, capsys):
    cases = [{"id": "../[red]x", "altitude_m": 20, "throttle": -1}, {"id": "dodo_up10"}]
    file = tmp_path / "cases.json"
    file.write_text(json.dumps({"format": "flight-cases/1", "cases": cases}))
    assert main(["sim", str(file), "--json", "--trace", str(tmp_path / "traces")]) == 1
    crashed, namesake = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)["cases"]
    assert (crashed["outcome"], crashed["settle_s"]) == ("crashed", None)
    assert namesake["original_s"] is None  # it has only the id of a benchmark case
    assert len(list((tmp_path / "traces").iterdir())) == 2
    assert main(["sim", str(file)]) == 1
    assert "../[red]x" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("sim nowhere", "no such file; the shipped ones are"),
        ("sim flight --only dodo", "no case has the id 'dodo'"),
        ("sim flight --controller best", "controller must be classic"),
        ("up flight aircraft=dodo", "not of the form name:=value"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(words, cause, capsys):
    assert main(words.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_sim_stops_on_ctrl_c(ros, tmp_path):
    traces = tmp_path / "traces"
    sim = ros.spawn([SAMP_SE, "sim", "docking", "--trace", traces])
    ros.until(lambda: len(list(traces.glob("*"))) >= 4)
    assert ros.interrupt(sim) == 130
    assert "Traceback" not in ros.output(sim)


def test_up_flight_starts_engaged_and_stops_on_ctrl_c(ros):
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    up = ros.spawn([SAMP_SE, "up", "flight", f"namespace:={ros.namespace}", "turbulence:=1"])
    ros.until(lambda: status and status[-1].mode == AutopilotStatus.FLYING)
    assert (status[-1].target_altitude, status[-1].target_heading_deg) == (300, 0)
    assert ros.get("turbulence", "strength") == 1
    assert ros.interrupt(up) == 0
    assert "Traceback" not in ros.output(up)


def test_up_docking_plays_a_scenario_and_takes_its_nodes_with_it(ros):
    status = ros.listen(DockingStatus, "docking_planner/status", latched=True)
    arguments = [f"namespace:={ros.namespace}", "scenario:=docking", "case:=M05"]
    up = ros.spawn([SAMP_SE, "up", "docking", *arguments])
    ros.until(lambda: status and status[-1].docked)
    up.send_signal(signal.SIGTERM)
    assert ros.exit_status(up) == 0
    ros.until(lambda: not ros.node.count_publishers(f"{ros.namespace}/ship_state"))


def test_the_demo_flies_docks_and_ends_by_itself(ros, tmp_path):
    demo = ros.spawn([SAMP_SE, "demo"], cwd=tmp_path)
    assert ros.exit_status(demo, patience=90) == 0
    assert "The plane is on its targets and the ship is docked" in ros.output(demo)
    (report,) = tmp_path.glob("recordings/*/report.html")
    assert f"Report: {report}" in ros.output(demo)
    assert replayed(report.parent / "flight").commands > 300


def test_the_reference_page_is_up_to_date():
    page = subprocess.check_output([sys.executable, "-m", "samp_se_autopilot.cli.reference"])
    assert page == (ROOT / "docs/reference.md").read_bytes(), "run `make docs`"

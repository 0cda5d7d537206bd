"""docs/tutorial.md, followed to the letter."""

import os
import re
import shlex
import subprocess
import sys

from nav_msgs.msg import Odometry

from samp_se_autopilot.msg import AutopilotStatus
from support.data import ROOT, SAMP_SE

PAGE = (ROOT / "docs/tutorial.md").read_text()


def commands(program):
    lines = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines()
    return [shlex.split(line.removeprefix(program)) for line in lines if line.startswith(program)]


def test_a_controller_is_written_swapped_in_and_scored(ros, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"as `(\S+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (words,) = commands("pip")
    aside = ["--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", *words, *aside], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)

    odometry = ros.listen(Odometry, "odom")
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    (arguments,) = commands("ros2 launch samp_se_autopilot flight.launch.py")
    arguments += [f"namespace:={ros.namespace}", "real_time_factor:=3"]
    flight = ros.spawn([SAMP_SE, "up", "flight", *arguments])
    ros.until(lambda: status and status[-1].mode == AutopilotStatus.FLYING)
    for name, value in commands("ros2 param set /autopilot"):
        assert ros.set("autopilot", **{name: value}).successful
    ros.until(lambda: odometry and abs(odometry[-1].pose.pose.position.z - 330) < 2)
    assert status[-1].controller == "cascade"
    assert ros.interrupt(flight) == 0

    yours, ours, _, replay = (
        subprocess.check_output([SAMP_SE, *words], text=True) for words in commands("samp-se")
    )
    assert "cascade: 1 of 1 finished" in yours
    assert "predictive: 1 of 1 finished, 1 clean" in ours
    assert "cascade" in (tmp_path / "compared.html").read_text()
    assert "predictive against the recorded predictive then cascade" in replay

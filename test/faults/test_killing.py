"""Processes that get SIGKILL. The bridges' and the ship's turns are in test/nodes."""

import itertools
import os
import signal
import sys

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry

from samp_se_autopilot.docking.locations import Location, LocationStore
from samp_se_autopilot.geometry import IDENTITY, ZERO
from samp_se_autopilot.msg import AutopilotStatus


def test_each_node_of_a_flight_is_killed_in_turn_and_the_rest_live_on(ros):
    odometry, commands = ros.listen(Odometry, "odom"), ros.listen(TwistStamped, "cmd_rate")
    wind = ros.listen(TwistStamped, "wind")
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    parameters = {
        "turbulence": {"strength": 1},
        "plane_sim": {},
        "autopilot": {"engaged": True, "resume_within": 60},
    }
    nodes = {name: ros.start(name, use_sim_time=True, **each) for name, each in parameters.items()}

    def flow(*topics):
        counts = [len(heard) for heard in topics]
        ros.until(lambda: all(len(h) > n + 10 for h, n in zip(topics, counts, strict=True)))

    def kill(name):
        nodes[name].kill()
        nodes[name].wait()

    flow(odometry, commands, wind)
    kill("turbulence")
    flow(odometry, commands)

    kill("plane_sim")
    ros.until(lambda: status[-1].reason == "the state is stale")
    ros.start("plane_sim", use_sim_time=True)  # which puts /clock back, too
    flow(odometry, commands)

    kill("autopilot")
    flow(odometry)
    sent = len(commands)
    flow(odometry)
    assert len(commands) == sent


def place(name):
    return Location((name,), "port", name, ZERO, IDENTITY, IDENTITY)


def killed_while(action, point):
    """Run it in a child that dies at that point. False if it has no such point, and finishes."""
    points, events = itertools.count(), itertools.count()

    def watch(_frame, event, function):
        touches_files = event.startswith("c_") and (
            function.__module__ in ("posix", "fcntl", "io", "_io")
            or hasattr(function.__self__, "fileno")
        )
        if (touches_files or next(events) % 300 == 0) and next(points) == point:
            os.kill(os.getpid(), signal.SIGKILL)

    if (child := os.fork()) == 0:
        try:
            sys.setprofile(watch)
            action()
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


def test_a_save_that_is_killed_at_any_point_leaves_the_old_file_or_the_new(tmp_path):
    """It dies before and after each call on a file, and at every 300th of the others."""
    store = LocationStore(tmp_path / "locations.yaml")
    old, new = (place("home"),), (place("home"), place("mine"))
    store.save(*old)
    found = []
    while killed_while(lambda: store.save(new[1]), len(found)):
        found.append(store.locations())
        store.save(new[1])  # no lock or draft that it left is in the way
        assert store.locations() == new
        store.forget("mine")
    assert set(found) == {old, new}
    assert len(found) > 30
    assert sorted(path.name for path in tmp_path.glob("*locations*")) == [
        ".locations.yaml.lock",
        "locations.yaml",
    ]

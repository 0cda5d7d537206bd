"""A game and its bridge on one host, and the controllers on another, all as a player sees it."""

import os
import re
import time
from pathlib import Path

import pytest

from games.samp.python_script import PythonScript
from games.samp.server import Server
from games.space_engineers.game import Game, compile_game
from support.data import SAMP_SE
from support.hosts import Network

LOSS_PERCENT = 10
RELEASED_S = 0.7  # half a second, and the time that it takes to see that
RESUME_WITHIN_S = 2.5
SHORT_S, LONG_S = 1.0, RESUME_WITHIN_S + 0.5
FIREWALL = """
table inet ros {{
  chain input {{
    type filter hook input priority 0
    iifname != lo udp dport {first}-{last} drop
  }}
}}
"""


class Plane:
    graph, driver, port = "flight", "samp", 7790
    stop, stopped = "/ap off", "Autopilot off"
    why_it_stopped = "Autopilot off: the state is stale"

    def __init__(self, folder, files):
        self._server = Server(PythonScript, files)
        self._player = self._server.board(1)
        self.chat, self.close = self._player.chat, self._server.close

    @property
    def is_steered(self):
        return any(time.monotonic() - each < 0.3 for each in self._player.spins[-1:])

    @property
    def sees_an_autopilot(self):
        return "NO ROS" not in (self._player.hud or "NO ROS")

    def type(self, text):
        self._server.type(1, text)

    def prepare(self, say):
        return True

    def engage(self, say):
        return say("/ap on") == "Autopilot on"


class Ship:
    graph, driver, port = "docking", "space_engineers", 7791
    stop, stopped = "/dock stop", "1 Stopped: the pilot took over"
    why_it_stopped = "1 Stopped: the state is stale"

    def __init__(self, folder, files):
        for name, text in files.items():
            (folder / name).write_text(text)
        self._game = Game(compile_game(folder), folder, "client")
        self.chat, self.close = self._game.heard["chat"], self._game.close

    @property
    def is_steered(self):
        return any(each.overrides or not each.dampeners for each in self._game.heard["state"][-1:])

    def type(self, text):
        self._game.act("type", 1, text)

    def prepare(self, say):
        if is_saved := say("/dock save home") == "1 Saved home":
            self._game.act("place", 9000, 300)
        return is_saved

    def engage(self, say):
        return say("/dock home") == "1 Docking at home"


class Site:
    def __init__(self, ros, network, folder, kind):
        self.ros, self.network, self._folder, self._kind = ros, network, folder, kind
        self.near, self.far = network.hosts
        self.vehicle = None

    def up(self, host, part, *arguments):
        parameters = self._folder / "parameters.yaml"
        parameters.write_text(f"/**: {{ros__parameters: {{resume_within: {RESUME_WITHIN_S}}}}}")
        given = f"driver:={self._kind.driver}", f"part:={part}", f"params_file:={parameters}"
        command = SAMP_SE, "up", self._kind.graph, *given
        return self.ros.spawn(host.command(*command, *arguments))

    def start_game(self, *arguments):
        bridge = self.up(self.near, "driver", *arguments)
        self.ros.until(lambda: "listening" in self.ros.output(bridge))
        (secret,) = self._folder.glob("config/**/samp_se_secret.txt")
        files = {
            secret.name: secret.read_text(),
            "samp_se_address.txt": f"127.0.0.1:{self._kind.port}",
        }
        with self.near.entered():
            self.vehicle = self._kind(self._folder, files)

    def say(self, text):
        chat = self.vehicle.chat
        before = len(chat)
        self.vehicle.type(text)
        return self.ros.until(lambda: chat[before:])[0]

    def engage(self):
        self.ros.until(lambda: self.vehicle.engage(self.say))
        self.ros.until(lambda: self.vehicle.is_steered)

    def watch(self, seconds):
        """Whether the vehicle is steered, at each look."""
        deadline, looks = time.monotonic() + seconds, []
        self.ros.until(lambda: looks.append(self.vehicle.is_steered) or time.monotonic() > deadline)
        return looks

    def partition(self, seconds, typing=None):
        self.network.lose(100)
        if typing:
            self.vehicle.type(typing)
        self.watch(RELEASED_S)
        assert not any(self.watch(seconds - RELEASED_S))
        self.network.lose(0)


@pytest.fixture
def site(request, ros, tmp_path):
    network = Network(tmp_path)
    site = Site(ros, network, tmp_path, request.param)
    yield site
    if site.vehicle:
        site.vehicle.close()
    network.close()


@pytest.mark.parametrize("site", [Plane, Ship], indirect=True)
def test_a_partition_releases_and_only_a_short_one_resumes_unasked(site, ros):
    site.up(site.far, "controllers", "discovery:=subnet")
    site.start_game("discovery:=subnet")
    vehicle = site.vehicle
    ros.until(lambda: vehicle.prepare(site.say))
    site.engage()

    site.network.lose(LOSS_PERCENT)
    before, looks = site.far.packets_received, site.watch(1.5)
    assert sum(looks) > 0.8 * len(looks)
    assert site.far.packets_received - before > 30  # the states do cross the cable

    site.partition(SHORT_S)
    ros.until(lambda: vehicle.is_steered)

    site.partition(LONG_S)
    ros.until(lambda: vehicle.is_steered or vehicle.why_it_stopped in vehicle.chat)
    assert not any(site.watch(0.5))
    site.engage()

    site.partition(SHORT_S, typing=vehicle.stop)
    ros.until(lambda: vehicle.is_steered or vehicle.stopped in vehicle.chat)
    assert not any(site.watch(0.3))


@pytest.mark.parametrize("site", [Plane], indirect=True)
def test_by_default_another_host_cannot_steer_even_by_naming_this_one(site, ros, monkeypatch):
    site.start_game()
    monkeypatch.setenv("ROS_STATIC_PEERS", site.near.address)
    site.up(site.far, "controllers", "discovery:=subnet")
    ros.until(lambda: site.near.packets_received > 20)  # it is announcing itself
    site.vehicle.type("/ap on")
    assert not any(site.watch(3))
    assert not site.vehicle.sees_an_autopilot


@pytest.mark.parametrize("site", [Plane], indirect=True)
def test_the_documented_firewall_keeps_another_host_out(site):
    site.start_game("discovery:=subnet")
    site.up(site.far, "controllers", "discovery:=subnet")
    site.engage()
    first = 7400 + 250 * int(os.environ["ROS_DOMAIN_ID"])
    site.near.run("nft -f -", FIREWALL.format(first=first, last=first + 249))
    site.watch(RELEASED_S)
    assert not any(site.watch(0.5))


@pytest.mark.parametrize("site", [Plane], indirect=True)
def test_states_go_round_shared_memory_which_a_killed_listener_can_jam(site, ros):
    flight = ros.spawn(site.near.command(SAMP_SE, "up", "flight", "real_time_factor:=10"))

    def datagrams_received():
        counters = Path(f"/proc/{flight.pid}/net/snmp").read_text()
        return int(re.search(r"^Udp: (\d+)", counters, re.MULTILINE)[1])

    ros.until(lambda: "flying" in ros.output(flight))
    before = datagrams_received()
    ros.until(lambda: datagrams_received() > before + 2000)

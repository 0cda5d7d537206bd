"""A stand-in server, a real socket and the real nodes, and the real filterscript if it builds."""

import math
import os
import re
import signal
import threading
import time
from contextlib import closing

import pytest
from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry

from games.samp import amx
from games.samp.python_script import PythonScript
from games.samp.server import DRIVER, KEY_FIRE, KEY_SPRINT, KEY_YES, ON_FOOT, PASSENGER
from samp_se_autopilot.flight.state import heading_from_yaw
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.msg import PilotInput
from samp_se_autopilot.sim.flight_case import PlaneSetup
from samp_se_autopilot.sim.flight_world import FlightWorld
from support.samp import Game

EVERY_SCRIPT = pytest.mark.parametrize("game", ["python", "samp", "open.mp"], indirect=True)
TWO_SCRIPTS = pytest.mark.parametrize("game", ["python", "samp"], indirect=True)
PYTHON_SCRIPT = pytest.mark.parametrize("game", ["python"], indirect=True)
REAL_SCRIPT = pytest.mark.parametrize("game", ["samp"], indirect=True)


@pytest.fixture
def game(request, ros, tmp_path):
    make_script = PythonScript
    if request.param != "python":
        script, _ = amx.compile_script(request.param, tmp_path)
        host = amx.compile_host(tmp_path)

        def make_script(server):
            return amx.AmxScript(server, host, script)

    with closing(Game(ros, tmp_path, make_script)) as game:
        yield game


@EVERY_SCRIPT
def test_a_pilot_flies_a_climbing_turn_from_the_chat(game, ros):
    inputs = ros.listen(PilotInput, "pilot_4/pilot_input", latched=True)
    player = game.engaged_pilot(4)
    assert game.say(4, "/ALT 1150 ft") == "Target altitude: 350.52 m"
    assert game.say(4, "/hdg 330") == "Target heading: 330"
    assert ros.get("pilot_4/autopilot", "target_altitude") == 350.52

    def has_arrived():
        heading = heading_from_yaw(player.plane.attitude.euler()[2])
        return abs(player.plane.position.z - 350.52) < 2 and abs(heading - 330) < 1

    ros.until(has_arrived)
    assert player.hud == "AP ~g~ON~n~~w~ALT 351 m~n~HDG 330"
    ros.until(lambda: inputs)
    assert (inputs[-1].aircraft, inputs[-1].throttle) == ("shamal", 1)
    assert player.nudges == []
    assert ros.set("pilot_4/autopilot", target_heading_deg=5).successful
    ros.until(lambda: player.hud.endswith("HDG 005"))


@TWO_SCRIPTS
def test_modes_are_set_from_the_chat_and_shown_on_the_hud(game, ros):
    player = game.engaged_pilot(1)
    for typed, answer, shown in [
        ("/alt 900", "Refused: a target of 900 m is above the ceiling of 800 m", "HDG 000"),
        ("/trk 20", "Target track: 20", "TRK 020"),
        ("/vs -2.5", "Vertical speed: -2.5 m/s", " VS -2.5~n~TRK"),
        ("/floor 290", "Floor: 290 m", "~n~~y~FLOOR"),
        ("/ils", "Refused: the approach descends to 43.2 m, but the floor is 290 m", "TRK"),
        ("/route /etc/hosts", "Refused: route must be grand_tour, or waypoints", "TRK"),
        ("/route 0 9000 320; 3000 9000 350", "Route: 0 9000 320;", "VNAV 320 m~n~RTE "),
        ("/floor off", "Floor: 0 m", " WP 1"),
        ("/ILS Easter_Bay", "Approach: easter_bay", "DOWNWIND 225"),
        ("/ils off", "Approach off", "~n~HDG "),
        ("/law classic", "Controller: classic", "~n~HDG "),
    ]:
        assert game.say(1, typed).startswith(answer)
        ros.until(lambda shown=shown: shown in player.hud)


@TWO_SCRIPTS
def test_the_stick_takes_over_and_an_approach_hands_back(game, ros):
    player = game.engaged_pilot(1)
    player.left_right = 128
    ros.until(lambda: player.hud.endswith("PILOT") and player.plane.attitude.euler()[0] > 0.5)
    player.left_right = 0
    ros.until(lambda: "PILOT" not in player.hud and abs(player.plane.attitude.euler()[0]) < 0.3)

    lander = game.engaged_pilot(2, "dodo")
    with game.server.lock:  # 900 m out, on the glide slope
        final = PlaneSetup(east_m=-491, north_m=1002, altitude_m=60, heading_deg=225, speed=41)
        lander.plane = FlightWorld(final).plane
    assert game.say(2, "/ils") == "Approach: on"
    ros.until(lambda: "GS 43 m~n~LOC 225" in lander.hud)
    ros.until(lambda: lander.chat[-1] == "Autopilot off: decision height, you have the plane")
    assert lander.plane.position.z == pytest.approx(43, abs=3)


@PYTHON_SCRIPT
def test_only_gusts_reach_the_game(game, ros):
    player, wind = game.engaged_pilot(1), ros.listen(TwistStamped, "pilot_1/wind")
    assert ros.set("pilot_1/turbulence", wind_speed=40, gust_duration=1).successful
    assert game.say(1, "/gust 5") == "Gusts: 5 m/s"
    ros.until(lambda: player.nudges and wind and wind[-1].twist.linear.x == 0)  # a gust, a lull
    assert max(abs(each.twist.linear.x) for each in wind) <= 5
    assert any(each.twist.angular.z for each in wind)


@TWO_SCRIPTS
def test_each_pilot_has_their_own_autopilot_and_a_passenger_has_none(game, ros):
    first, second = game.engaged_pilot(0), game.server.board(999, "dodo")
    passenger = game.server.board(2, state=PASSENGER)
    ros.until(lambda: second.hud and game.say(999, "/alt 500") == "Target altitude: 500 m")
    assert game.say(2, "/alt 100") == "Refused: you are not flying a plane"
    game.server.press(2, KEY_YES)
    game.server.press(0, KEY_FIRE)
    game.server.press(0, KEY_SPRINT, held=KEY_YES)
    assert (
        game.say(0, "/alt -5")
        == "Refused: the altitude must be a number from 0 to 10000, or hold, not '-5'"
    )
    assert not re.search("[%~{}]", game.say(0, "/hdg ~r~{FF0000}%s\nL"))
    assert ros.get("pilot_0/autopilot", "target_altitude") == "hold"
    assert "~g~ON" in first.hud
    assert (second.spins, passenger.spins, passenger.hud) == ([], [], None)

    game.server.press(0, KEY_YES)
    ros.until(lambda: "OFF" in first.hud)
    assert ros.get("pilot_0/autopilot", "engaged") is False


@TWO_SCRIPTS
def test_leaving_the_seat_ends_the_flight_and_frees_its_nodes(game, ros):
    player = game.engaged_pilot(1)
    assert game.say(1, "/alt 500") == "Target altitude: 500 m"
    with game.server.lock:  # out and straight back in
        game.server.change_state(1, ON_FOOT)
        game.server.change_state(1, DRIVER)
        player.spins.clear()
    ros.until(lambda: game.say(1, "/turb off") == "Turbulence 0")
    ros.until(lambda: player.hud == "AP ~w~OFF~n~~w~ALT hold~n~HDG hold")
    assert player.spins == []

    game.server.change_state(1, ON_FOOT)
    ros.until(lambda: game.graph.node_names() == [])
    assert player.hud is None


@TWO_SCRIPTS
def test_turbulence_shakes_the_commands_but_seldom_overwrites_the_velocity(game, ros):
    player, odometry = game.engaged_pilot(1), ros.listen(Odometry, "pilot_1/odom")
    ros.until(lambda: game.say(1, "/turb 3") == "Turbulence 3")
    spins = []
    ros.until(lambda: spins.append(player.plane.spin.length()) or len(player.nudges) == 3)
    assert player.nudges[2] - player.nudges[0] > 3.5
    assert max(spins) > 0.06
    stamps = [each.header.stamp.sec + each.header.stamp.nanosec / 1e9 for each in odometry]
    assert stamps == sorted(set(stamps))

    game.graph.processes["turbulence"].kill()
    killed = time.monotonic()
    ros.until(lambda: player.spins[-1] > killed + 2.5)  # the autopilot flies on, in still air
    assert player.nudges[-1] < killed + 0.5


@TWO_SCRIPTS
@pytest.mark.parametrize(
    "how", [signal.SIGKILL, signal.SIGSTOP, signal.SIGINT], ids=lambda s: s.name
)
@pytest.mark.parametrize("node", ["samp_bridge", "autopilot"])
def test_the_plane_is_released_within_half_a_second_of_losing_a_node(game, ros, node, how):
    player, process = game.engaged_pilot(1), game.graph.processes[node]
    os.killpg(process.pid, how)
    lost = time.monotonic()
    game.outlast(1)
    assert player.spins[-1] < lost + 0.5
    if how == signal.SIGINT:
        assert ros.exit_status(process) == 0
        assert "Traceback" not in ros.output(process)


@TWO_SCRIPTS
def test_a_short_pause_resumes_and_a_long_one_says_why_it_did_not(game, ros):
    player = game.engaged_pilot(1)
    player.paused = True
    ros.until(lambda: "WAIT" in player.hud)
    player.paused, resumed = False, time.monotonic()
    ros.until(lambda: player.spins[-1] > resumed)
    assert ros.set("pilot_1/autopilot", resume_within=0.5).successful
    player.paused = True
    ros.until(lambda: player.chat[-1] == "Autopilot off: the state is stale")


@PYTHON_SCRIPT
def test_a_restarted_bridge_does_not_take_a_plane_unasked(game, ros):
    player = game.engaged_pilot(1)
    game.graph.processes["samp_bridge"].kill()
    game.outlast(0.5)
    player.spins.clear()
    game.graph.start("samp_bridge")
    ros.until(lambda: "OFF" in player.hud)
    assert player.spins == []
    ros.until(lambda: game.say(1, "/ap") == "Autopilot on")


@PYTHON_SCRIPT
def test_a_crowd_boards_and_leaves_while_one_pilots_broken_game_spoils_nothing(game, ros):
    flying, broken = game.engaged_pilot(0), game.engaged_pilot(1)
    broken.plane.position = Vec3(math.nan, 0.0, 300.0)
    crowd = range(10, 18)
    for playerid in crowd:
        game.server.board(playerid)
    ros.until(lambda: len(game.graph.node_names()) == 2 * (len(crowd) + 2))
    for playerid in crowd:
        game.server.change_state(playerid, ON_FOOT)
    ros.until(lambda: len(game.graph.node_names()) == 4)
    ros.until(lambda: game.graph.diagnostic("refused_malformed") > 0)
    now = time.monotonic()
    ros.until(lambda: flying.spins[-1] > now)
    assert "~g~ON" not in broken.hud


@PYTHON_SCRIPT
def test_wind_that_is_not_finite_is_counted_and_never_reaches_the_plane(game, ros):
    player, wind = game.engaged_pilot(1), TwistStamped()
    wind.twist.linear.z = math.nan
    publisher = ros.node.create_publisher(TwistStamped, "pilot_1/wind", 1)
    ros.node.create_timer(0.05, lambda: publisher.publish(wind))
    ros.until(lambda: game.graph.diagnostic("rejected_commands") >= 10)
    assert player.nudges == []


def tampered(body, old, new):
    return re.sub(old, new, body, flags=re.MULTILINE)


TAMPERINGS = {
    "game's own key": lambda body, secret: body.replace(secret[32:], secret[:32]),
    "other version": lambda body, _: body.replace("samp-se 1", "samp-se 2"),
    "cut short": lambda body, _: body[:-2],
    "not a number": lambda body, _: tampered(body, r"^(R \w+ \w+ \w+) \w+", r"\1 7fc00000"),
    "too fast": lambda body, _: tampered(body, r"^(R \w+ \w+ \w+) \w+", r"\1 3f800000"),
    "other boarding": lambda body, _: tampered(body, r"^(R \w+) \w+", r"\1 ffff"),
    "no such player": lambda body, _: tampered(body, r"^R \w+", "R ffffffff"),
    "huge": lambda body, _: body[:48] + "x" * 63_000,
}


@REAL_SCRIPT
def test_the_filterscript_ignores_forged_broken_and_late_replies(game, ros):
    player, server = game.engaged_pilot(1), game.server

    def is_ignored(on_reply):
        server.on_reply, since = on_reply, time.monotonic()
        game.outlast(1)
        ignored = player.spins[-1] < since + 0.4
        server.on_reply, since = (lambda deliver, body: deliver(body)), time.monotonic()
        ros.until(lambda: player.spins[-1] > since)
        return ignored

    for name, tamper in TAMPERINGS.items():
        assert is_ignored(lambda deliver, body, t=tamper: deliver(t(body, game.graph.secret))), name
    assert is_ignored(lambda deliver, body: threading.Timer(0.45, deliver, [body]).start())


@REAL_SCRIPT
def test_the_filterscript_drops_a_reply_that_was_overtaken(game, ros):
    player, server, held = game.engaged_pilot(1), game.server, []

    def swap(deliver, body):
        if "\nR " not in body:
            deliver(body)
        elif len(held) < 2:
            held.append(lambda: deliver(body))

    server.on_reply = swap
    ros.until(lambda: len(held) == 2)
    with server.lock:
        player.spins.clear()
        held[1]()
        held[0]()
    game.outlast(0.2)
    assert len(player.spins) == 1


@REAL_SCRIPT
def test_the_filterscript_says_when_there_is_no_link_and_leaves_other_commands_alone(game, ros):
    player = game.engaged_pilot(1)
    assert [game.server.type(1, text) for text in ("/altitude 5", "/a", "/", "/help")] == [0] * 4
    game.graph.processes["samp_bridge"].kill()
    ros.until(lambda: "NO LINK" in player.hud)
    assert game.say(1, "/alt 400") == "The autopilot does not answer"
    assert "no link to 127.0.0.1" in game.server.console[-1]
    with game.server.lock:
        game.server.script.call("OnFilterScriptExit")
        assert player.hud is None
        game.server.players.clear()

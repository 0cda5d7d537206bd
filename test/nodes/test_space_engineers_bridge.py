"""The real plugin in a stand-in game, a real socket and the real nodes."""

import math
import os
import signal

import pytest

from games.space_engineers.game import Game, compile_game
from samp_se_autopilot.action import Dock
from samp_se_autopilot.msg import DockingStatus, Outcome, Roster, ShipState
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.srv import ListLocations
from support.ros import GameGraph

NO_LINK = "Refused: no bridge with this secret answers"
AS_SERVER = pytest.mark.parametrize("world", ["server"], indirect=True)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return compile_game(tmp_path_factory.mktemp("game"))


class World:
    """The ship starts docked, and is player 1's."""

    def __init__(self, ros, program, folder, role):
        self.ros, self.graph = ros, GameGraph(ros, "docking", "space_engineers", folder)
        self.rosters, self.folder = ros.listen(Roster, "ships", latched=True), folder
        (folder / "samp_se_secret.txt").write_text(f"{self.graph.secret}\r\n", "utf-8-sig")
        (folder / "samp_se_address.txt").write_text(f"127.0.0.1:{self.graph.port}\r\n", "utf-16")
        self.game = Game(program, folder, role)
        ros.until(lambda: self.game.heard["state"])

    @property
    def ship(self):
        return self.ros.until(lambda: self.rosters and self.rosters[-1].vehicles)[0].name

    def say(self, text, player=1):
        """The plugin links on its first command, and on a busy machine that can outlast it."""
        return self.ros.until(lambda: (said := self.say_once(text, player)) != NO_LINK and said)

    def say_once(self, text, player=1):
        """Type a line, and return the answer that the same player gets."""
        chat = self.game.heard["chat"]
        before = len(chat)
        self.game.act("type", player, text)
        listener, answer = self.ros.until(lambda: chat[before:])[0].split(" ", 1)
        assert listener == str(player)
        return answer

    def last_said(self, text):
        self.ros.until(lambda: self.game.heard["chat"][-1] == f"1 {text}")

    def set_off(self, sideways=900, height=300):
        assert self.say("/dock save home") == "Saved home"
        self.game.act("place", sideways, height)
        self.ros.until(lambda: self.game.now.gap > 5)
        self.ros.until(lambda: self.say("/dock home") == "Docking at home")
        self.ros.until(lambda: self.game.now.overrides and not self.game.now.dampeners)

    def ticks_to_release(self):
        """From now, in the game's own time."""
        marks = self.game.heard["mark"]
        marks.clear()
        self.game.act("mark")
        start = self.ros.until(lambda: marks)[0].tick
        self.ros.until(lambda: self.game.now.tick > start + 60)
        held = [s.tick for s in self.game.heard["state"] if s.overrides or not s.dampeners]
        return held[-1] + 1 - start


@pytest.fixture
def world(request, ros, program, tmp_path):
    world = World(ros, program, tmp_path, getattr(request, "param", "client"))
    yield world
    world.game.close()
    assert not any(state.station_overrides for state in world.game.heard["state"])


@pytest.mark.parametrize("world", ["client", "server"], indirect=True)
def test_a_player_saves_a_dock_leaves_it_and_is_flown_back(world, ros):
    game, name = world.game, "Bay #1; ../`¬` 🚀"
    assert world.say(f"/Dock save  {name} ") == f"Saved {name}"
    assert world.say("/dock list") == f"Saved docks: {name}"
    assert world.say("/dock nowhere").startswith("Stopped: no location is named 'nowhere'")
    assert world.say("/undock") == "Undocked"
    assert game.now.gap == pytest.approx(4, abs=0.4)

    game.act("place", 45, -12)  # below the pad, banked, and facing away
    game.act("cut_power_on_lock")
    assert world.say(f"/dock to {name}") == f"Docking at {name}"
    world.last_said("Docked")
    assert world.ticks_to_release() <= 5
    assert game.now.locked
    assert game.now.contact < 1
    assert max(state.speed for state in game.heard["state"] if state.gap < 0.6) < 2
    assert game.heard["timer"] == ["Lights [START DOCK]", "Recharge [dock]"]
    saved = [path.parent for path in world.folder.rglob("locations.yaml")]
    assert saved == [world.folder / f"data/samp_se_autopilot{ros.namespace}/{world.ship}"]


def test_the_state_is_in_our_frames_and_ros_can_send_the_goal(world, ros):
    assert world.say("/dock save home") == "Saved home"
    states = ros.listen(ShipState, f"{world.ship}/ship_state")
    state = ros.until(lambda: states)[-1]
    (connector,), (dock,) = state.connectors, state.docks
    assert (state.mass, state.gyro_torque, state.height_above_ground) == (12000, 896000, 120)
    assert (state.hull.size.x, state.hull.size.y, state.hull.size.z) == (8, 4, 3)
    assert (state.thrust_positive.x, state.thrust_negative.x) == (196800, 98400)
    position = connector.pose.position
    assert (position.x, position.y, position.z) == pytest.approx((-2.8, -0.7, -1.7), abs=1e-6)
    assert (dock.name, dock.hull.pose.position.x) == ("Pad 1 ¬ 100%", pytest.approx(-15))
    assert math.hypot(state.gravity.x, state.gravity.y, state.gravity.z) == pytest.approx(2.45)

    world.game.act("place", 900, 300)
    ros.until(lambda: not states[-1].connectors[0].dock_id)
    goal = ros.send_goal(Dock, f"{world.ship}/dock", name="home")
    ros.until(lambda: 0 < states[-1].command_tick < states[-1].tick and world.game.now.overrides)
    ros.result(goal.cancel_goal_async())
    assert ros.outcome(goal).code == Outcome.CANCELED
    assert world.ticks_to_release() <= 15


def test_a_player_records_a_route_and_clears_it(world, ros):
    game, name = world.game, "5 home"
    assert world.say(f"/dock save {name}") == f"Saved {name}"
    assert world.say(f"/dock waypoint {name}").startswith("Refused: the ship is docked")
    states = ros.listen(ShipState, f"{world.ship}/ship_state")

    def hover_at(sideways, height):
        game.act("place", sideways, height)
        gap = math.hypot(sideways, height, 10)
        tick = ros.until(lambda: abs(game.now.gap - gap) < 0.1 and game.now.tick)
        ros.until(lambda: states and states[-1].tick > tick + 20)  # and so has the planner

    hover_at(80, 40)
    assert world.say(f"/dock waypoint {name}") == f"Added waypoint 1 to {name}"
    assert "within 0.5 m" in world.say(f"/dock waypoint {name}")
    hover_at(20, 30)
    assert "from 0.5 to" in world.say(f"/dock waypoint@0.1 {name}")
    answer = world.say(f"/dock waypoint@2.5 {name}")
    assert answer == f"Added waypoint 2 to {name}, then at most 2.5 m/s"
    assert world.say("/dock list") == f"Saved docks: {name} (2 waypoints)"

    (location,) = ros.call(ListLocations, f"{world.ship}/docking_planner/list_locations").locations
    (route,) = location.routes
    assert route.name == name
    listed = [(each.position.x, each.speed, each.has_orientation) for each in route.waypoints]
    assert listed == [
        (pytest.approx(40, abs=0.1), 0, True),
        (pytest.approx(30, abs=0.1), 2.5, True),
    ]
    assert location.ship_orientation.w != 1

    assert world.say(f"/dock clear-route {name}") == f"Cleared the route of {name}"
    assert world.say("/dock list") == f"Saved docks: {name}"


def test_a_retry_does_not_announce_the_start_again(world, ros):
    assert world.say("/dock list") == "Saved docks: none"
    planner = world.graph.processes["docking_planner"]
    assert ros.interrupt(planner) == 0
    topic, chat = f"{world.ship}/docking_planner/status", world.game.heard["chat"]
    statuses = ros.node.create_publisher(DockingStatus, topic, qos.LATCHED)
    states = ros.listen(ShipState, f"{world.ship}/ship_state")

    def publish(phase, **fields):
        statuses.publish(DockingStatus(phase=phase, target="home", **fields))
        count = len(states)
        ros.until(lambda: len(states) > count + 10)  # the bridge keeps only the newest status

    publish(DockingStatus.LANDING)
    world.last_said("Docking at home")
    publish(DockingStatus.BACKING_OUT)
    publish(DockingStatus.LANDING, retries=1)
    publish(DockingStatus.IDLE, docked=True)
    ros.until(lambda: "Recharge [dock]" in world.game.heard["timer"])
    assert world.game.heard["timer"] == ["Lights [START DOCK]", "Recharge [dock]"]
    assert chat.count("1 Docking at home") == 1


@pytest.mark.parametrize(
    "how", [signal.SIGKILL, signal.SIGSTOP, signal.SIGINT], ids=lambda s: s.name
)
@pytest.mark.parametrize("node", ["space_engineers_bridge", "docking_planner"])
def test_the_ship_is_released_within_half_a_second_of_losing_a_node(world, ros, node, how):
    world.set_off()
    process = world.graph.processes[node]
    os.killpg(process.pid, how)
    assert world.ticks_to_release() <= 30
    if how == signal.SIGINT:
        assert ros.exit_status(process) == 0
        assert "Traceback" not in ros.output(process)


@pytest.mark.parametrize(
    "action", ["stick 1", "type 1 /dock stop", "unload", "leave_world", "owner 2"]
)
def test_the_game_lets_go_at_once_and_stays_let_go(world, action):
    world.set_off()
    world.game.act(action)
    assert world.ticks_to_release() <= 2
    if action == "stick 1":
        world.last_said("Stopped: the pilot took over")


def test_a_world_saved_in_flight_holds_no_overrides_and_a_pause_lets_go(world, ros):
    game = world.game
    world.set_off()
    game.act("save")
    (saved,) = ros.until(lambda: game.heard["saved"])
    assert (saved.overrides, saved.dampeners) == (0, 1)
    ros.until(lambda: game.now.tick > saved.tick and game.now.overrides)
    game.act("pause", "on")
    world.last_said("Stopped: the state is stale")
    assert (game.now.overrides, game.now.dampeners) == (0, 1)


@AS_SERVER
def test_only_a_player_with_access_commands_a_ship_and_docks_are_their_own(world, ros):
    world.set_off()
    for text in ("/dock stop", "/dock list", "/undock"):
        assert world.say(text, player=2).startswith("Refused: sit at the controls")
    assert world.game.now.overrides
    world.game.act("owner", 2)
    assert world.say("/dock list", player=2) == "Saved docks: none"
    ros.until(lambda: [name.split("/")[0] for name in world.graph.node_names()] == ["player_2"])


def test_with_the_wrong_secret_nothing_joins_until_it_is_put_right(world, ros):
    file = world.folder / "samp_se_secret.txt"
    file.write_text("0" * 64)
    assert world.say_once("/dock list") == NO_LINK
    ros.until(lambda: world.graph.diagnostic("refused_unauthorized"))
    assert world.graph.diagnostic("vehicles") == 0
    file.write_text(world.graph.secret.upper())
    assert world.say("/dock list") == "Saved docks: none"

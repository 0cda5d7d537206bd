"""The real plugin in a stand-in game, on a real socket, with the test in the planner's place."""

import math
import socket
import time
from itertools import pairwise

import pytest

from games.space_engineers.game import Game, compile_game
from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.space_engineers import protocol
from samp_se_autopilot.bridges.space_engineers.server import SpaceEngineersServer
from samp_se_autopilot.docking.state import MAX_COMMAND_DELAY, Latch, ShipCommand
from samp_se_autopilot.geometry import Vec3

SECRET = Secret("a" * 32, "b" * 32)


def until(condition):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.005)
    return value


def start_game(program, folder, port):
    (folder / "samp_se_secret.txt").write_text(SECRET.game_key + SECRET.bridge_key)
    (folder / "samp_se_address.txt").write_text(f"127.0.0.1:{port}")
    game = Game(program, folder, "server")
    game.act("type 1 /dock list")
    return game


class Link:
    """Answers each state with `answer(state)`, unless that is None."""

    def __init__(self):
        self.states, self.orders, self.answer = [], [], lambda _: None

    def deliver(self, messages, connection):
        for message in messages:
            if isinstance(message, protocol.Order):
                self.orders.append(message[1:])
            elif isinstance(message, protocol.Report):
                if command := self.answer(message.state):
                    connection.send(protocol.command_line(message.ship, command))
                self.states.append(message.state)

    def next_state(self, condition=lambda _: True):
        seen = len(self.states)
        return until(lambda: next(filter(condition, self.states[seen:]), None))

    def after(self, *actions):
        """The first state that is sure to show them."""
        marks = self.game.heard["mark"]
        marks.clear()
        for action in (*actions, "mark"):
            self.game.act(action)
        tick = until(lambda: marks)[0].tick
        return self.next_state(lambda state: state.tick > tick)

    def hover(self, **fields):
        def answer(state):
            weight = state.motion.attitude.unrotate(state.gravity * -state.ship.mass)
            sides = zip(weight, state.ship.thrust_positive, state.ship.thrust_negative, strict=True)
            throttle = Vec3(*(need / ((up if need > 0 else down) or 1) for need, up, down in sides))
            return ShipCommand(state.tick + 1, True, throttle, **{"dock_id": self.dock, **fields})

        self.answer = answer
        return self.next_state(lambda state: state.command_tick)

    def scanned(self):
        """A state from after the next scan of the world."""
        scans = self.game.heard["scan"]
        count = len(scans)
        until(lambda: len(scans) > count)
        return self.next_state(lambda state: state.tick > int(scans[count]))

    def release(self):
        self.answer = lambda _: ShipCommand(0)
        return self.next_state(lambda state: not state.command_tick)


def lengths(state):
    """Each obstacle is known by its length."""
    return [round(box.size.x) for box, _ in state.obstacles]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return compile_game(tmp_path_factory.mktemp("game"))


@pytest.fixture
def link(program, tmp_path):
    link = Link()
    with SpaceEngineersServer("127.0.0.1", 0, SECRET, link.deliver) as server:
        server.start()
        link.game = start_game(program, tmp_path, server.server_address[1])
        link.dock = link.next_state().docks[0].id
        yield link
        link.game.close()
        server.shutdown()
    assert not server.refusals


@pytest.mark.parametrize("delay", [0, 3, MAX_COMMAND_DELAY])
def test_a_state_names_the_command_that_moved_the_ship_to_it(link, delay):
    def throttle(tick):
        return (tick % 7 + 1) / 20

    assert link.after("place 900 300").command_tick == 0
    link.answer = lambda s: ShipCommand(s.tick + delay, True, Vec3(throttle(s.tick + delay), 0, 0))
    first = link.next_state(lambda state: state.command_tick).tick
    link.next_state(lambda state: state.tick > first + 45)

    steps = [pair for pair in pairwise(link.states[:]) if pair[1].command_tick]
    for before, after in steps:
        push = (after.motion.velocity - before.motion.velocity) * 60 - before.gravity
        share = push.length() * before.ship.mass / before.ship.thrust_positive.x
        assert share == pytest.approx(throttle(after.command_tick), abs=0.002)
    # With no delay every command is late, and still keeps its own stamp.
    assert min(after.tick - after.command_tick for _, after in steps) == (1 if delay else 2)


def test_a_release_acts_on_arrival_and_drops_what_is_buffered(link):
    link.after("place 900 300")
    link.answer = lambda state: ShipCommand(state.tick + MAX_COMMAND_DELAY, True, Vec3(0.1, 0, 0))
    link.next_state(lambda state: state.command_tick)
    sent = []

    def release_once(state):
        sent.append(state.tick)
        return ShipCommand(state.tick + MAX_COMMAND_DELAY) if len(sent) == 1 else None

    link.answer = release_once
    link.next_state(lambda _: len(sent) > 40)
    assert max(state.tick for state in link.states if state.command_tick) < sent[0] + 15
    assert (link.game.now.overrides, link.game.now.dampeners) == (0, 1)


def test_the_step_after_a_save_had_no_command(link):
    link.after("place 900 300")
    link.hover()
    link.after("save")
    tick = link.game.heard["saved"][0].tick
    acted = {state.tick: state.command_tick for state in link.states}
    assert (bool(acted[tick]), acted[tick + 1]) == (True, 0)


def test_thrusters_that_break_off_are_let_go_and_no_longer_counted(link):
    link.after("place 900 300")
    assert link.hover().ship.thrust_positive.y > 0
    state = link.after("break_off_thrusters")
    assert (state.ship.thrust_positive.y, state.ship.thrust_negative.y) == (0, 0)
    until(lambda: link.game.now.tick > state.tick)
    assert link.game.now.station_overrides == 0


def test_obstacles_are_the_solid_strangers_nearest_the_way(link):
    link.after(
        "place 900 0",
        "grid ship_rotor 1 900 5 10",
        "grid cargo 2 900 -5 10",
        "grid station_rotor 3 20 0 0",
        "grid projection 4 500 0 5",
        "grid preview 5 500 0 5",
        "grid loose 6 500 400 0",  # far from the way
        "grid loose 7 800 100 0",
        "grid moving 8 450 40 0",
        "grid parked 9 10 20 0",
        "grid loose 10 100 1 0",
        "grid loose 1200 700 1 500",  # its centre is far off, but it lies across the way
    )
    assert link.next_state().obstacles == ()
    link.hover()
    before = link.scanned()
    assert lengths(before) == [1200, 10, 9, 8, 7]

    after = link.next_state(lambda state: state.tick > before.tick)
    moving, later = before.obstacles[3], after.obstacles[3]
    assert (moving.box.size, moving.velocity.length()) == ((8, 2, 4), pytest.approx(3))
    expected = moving.after((after.tick - before.tick) / 60).box.centre
    assert (later.box.centre - expected).length() < 1e-4

    assert lengths(link.after("delete loose")) == [9, 8]
    assert link.release().obstacles == ()


def test_a_crowd_is_cut_to_eight_and_the_world_is_scanned_once_a_second(link):
    link.after("place 900 0", *(f"grid loose {n} 450 {10 * n} 0" for n in range(20, 0, -1)))
    link.hover()
    assert lengths(link.scanned()) == [1, 2, 3, 4, 5, 6, 7, 8]
    link.scanned()
    scans = link.game.heard["scan"]
    assert int(scans[-1]) - int(scans[-2]) == 60


def test_a_ship_parked_alongside_is_an_obstacle_from_the_tick_of_unlocking(link):
    link.after("grid parked 9 10 5 0", "grid loose 7 30 5 0")
    state = link.scanned()
    assert lengths(state) == [7]
    link.hover(latch=Latch.UNLOCK, connector_id=state.connectors[0].id)
    assert lengths(next(each for each in link.states if not each.locked_connector)) == [9, 7]


def test_nothing_is_told_of_grids_beyond_what_a_server_would_show(link):
    link.after("place 5000 0", "grid loose 1 4200 0 10", "grid loose 2 3500 0 10")
    link.after("grid loose 3 2900 0 10")  # on the way, but over 2 km off
    link.hover()
    assert lengths(link.scanned()) == [1, 2]
    assert lengths(link.after("sync_distance 1000")) == [1]


def test_the_last_dock_is_still_reported_and_a_dock_left_behind_is_an_obstacle(link):
    state = link.after("place 60 30")
    assert ([dock.id for dock in state.docks], state.connectors[0].dock_id) == ([link.dock], "")
    link.hover(dock_id="")
    assert lengths(link.next_state(lambda state: not state.docks and state.obstacles)) == [15]
    link.hover()
    assert link.next_state(lambda state: state.docks).obstacles == ()
    assert [dock.id for dock in link.release().docks] == [link.dock]


def test_a_strangers_dock_is_reported_only_on_the_way_there_and_in_range(link):
    assert link.after("place 900 300", "dock_owner 2").docks == ()
    assert [(dock.id, dock.name) for dock in link.hover().docks] == [(link.dock, "")]
    assert link.after("place 2500 300").docks == ()


def test_the_height_is_unknown_underground(link):
    assert link.after("height 35").height_above_ground == 35
    assert link.after("height -35").height_above_ground == math.inf


def test_the_chat_tells_verbs_speeds_and_names_apart(link):
    orders = {
        "/undock": ("undock", "", 0),
        "/UNDOCK  Bay 1 ": ("undock", "Bay 1", 0),
        "/dock waypoint 5 home": ("waypoint", "5 home", 0),
        "/dock Waypoint@2.5 @5 home": ("waypoint", "@5 home", 2.5),
        "/dock clear-route list": ("clear-route", "list", 0),
        "/dock to waypoint 1": ("dock", "waypoint 1", 0),
        "/dock waypoints": ("dock", "waypoints", 0),
        "/dock list of ports": ("dock", "list of ports", 0),
    }
    link.after(*(f"type 1 {text}" for text in list(orders)[:4]))
    link.after(*(f"type 1 {text}" for text in list(orders)[4:]), "type 1 /undocked")
    assert link.orders[1:] == list(orders.values())

    unclear = ["2,5", "", "-1", "NaN", "Infinity", "5m/s"]
    link.after(*(f"type 1 /dock waypoint@{speed} home" for speed in unclear))
    link.after("type 1 /dock waypoint@5", "type 1 /dock clear-route")
    answers = [line[2:25] for line in link.game.heard["chat"]]
    assert answers == ["Refused: give the speed"] * len(unclear) + ["/dock to NAME, /dock sa"] * 2
    assert len(link.orders) == len(orders) + 1


def test_a_bridge_of_another_version_is_named_in_the_chat(program, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        game = start_game(program, tmp_path, listener.getsockname()[1])
        with listener.accept()[0] as connection:
            connection.sendall(f"samp-se 3 {SECRET.bridge_key} hello\n".encode())
            (answer,) = until(lambda: game.heard["chat"])
        game.close()
    assert answer.startswith("1 Refused: the bridge speaks version 3 and this plugin version 2")

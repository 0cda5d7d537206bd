import contextlib
import math
import socket
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.space_engineers import frames, protocol
from samp_se_autopilot.bridges.space_engineers.server import SpaceEngineersServer
from samp_se_autopilot.bridges.wire import RefusedInput
from samp_se_autopilot.docking.state import ConnectorStatus, Latch, ShipCommand
from samp_se_autopilot.geometry import X_AXIS, Y_AXIS, Z_AXIS, Vec3
from support.strategies import attitudes, vectors

SECRET = Secret("a" * 32, "b" * 32)
HEADER = f"samp-se 2 {SECRET.game_key} "
UPRIGHT = "0 0 -1 0 1 0"
STATE = (
    f"{HEADER}state 1 2 600 599 0 10 20 30 {UPRIGHT} 1 2 3 0 0.5 0 0 -9.81 0 1E+04 11 22 33"
    f" 1 2 3 4 5 6 448000 3.14 100 10 20 29 {UPRIGHT} 4 3 8 -1"
    f" 1 77 10 18 30 0 -1 0 1 0 0 1 88 1 88 :Pad%201 10 17.5 30 0 1 0 1 0 0 0 0 0 0 0 0"
    f" 10 0 30 {UPRIGHT} 15 35 15 1 50 60 70 {UPRIGHT} 2 4 6 7 8 9"
).encode()


@given(attitudes, vectors(100))
def test_a_grids_axes_and_ours_point_at_the_same_things(attitude, vector):
    forward, left, up = (attitude.rotate(axis) for axis in (X_AXIS, Y_AXIS, Z_AXIS))
    x, y, z = grid = frames.vector_to_grid(vector)
    in_world = -left * x + up * y - forward * z  # the rows Right, Up and Backward
    assert frames.attitude_from_axes(forward, up).rotate(vector) == pytest.approx(
        in_world, abs=1e-5
    )
    assert frames.vector_from_grid(grid) == vector


def test_a_state_arrives_in_our_frames():
    key, state = protocol.parse_line(STATE, SECRET)
    assert (key.namespace, state.tick, state.height_above_ground) == (
        "player_1/ship_2",
        600,
        math.inf,
    )
    assert state.motion.rates == pytest.approx((0, 0, 0.5))  # about the grid's up
    assert state.ship[:4] == (10_000, (33, 11, 22), (6, 4, 2), (3, 1, 5))
    assert (state.hull.centre, state.hull.size) == (pytest.approx((1, 0, 0)), (8, 4, 3))
    (connector,), (dock,) = state.connectors, state.docks
    assert (connector.position, connector.axis) == (
        pytest.approx((0, 0, -2)),
        pytest.approx((0, 0, -1)),
    )
    assert (connector.status, connector.dock_id) == (ConnectorStatus.CONNECTABLE, "88")
    assert (dock.name, dock.axis) == ("Pad 1", pytest.approx((0, 1, 0)))
    ((box, velocity),) = state.obstacles
    assert (box.centre, box.size, velocity) == ((50, 60, 70), (6, 2, 4), (7, 8, 9))
    assert box.orientation.rotate(X_AXIS) == pytest.approx((0, 0, -1))
    assert state.command_tick == 599


def test_a_command_leaves_in_the_grids_axes_and_with_only_entity_ids():
    command = ShipCommand(
        9, True, Vec3(2.0, 0.5, 0.25), Vec3(1.0, 2.0, 3.0), Latch.LOCK, "77", "a\nb"
    )
    line = protocol.command_line(protocol.ShipKey(1, 2), command)
    assert line == "command 1 2 9 1 -0.5 0.25 -1.0 -2.0 3.0 -1.0 1 77 0"


@given(
    st.integers(3, len(STATE.split()) - 1),
    st.binary(max_size=8)
    | st.sampled_from([b"NaN", b"-Infinity", b"1e999", b"0", b"-1", b"9" * 30]),
)
def test_a_damaged_state_is_refused_or_is_fit_to_fly_on(index, word):
    words = STATE.split()
    words[index] = word
    with contextlib.suppress(RefusedInput):
        assert protocol.parse_line(b" ".join(words), SECRET).state.fault() == ""


@given(st.integers(0, len(STATE.split()) - 1))
def test_a_state_that_is_cut_short_is_refused(count):
    with pytest.raises(RefusedInput):
        protocol.parse_line(b" ".join(STATE.split()[:count]), SECRET)


@given(st.text().filter(lambda text: "\0" not in text))
def test_any_name_crosses_as_one_word(name):
    order = protocol.parse_line(f"{HEADER}order 1 2 save :{quote(name)} 0".encode(), SECRET)
    assert order.name == name
    assert len(protocol.frame(protocol.message_line(order.ship, name), SECRET).split()) == 7


@pytest.fixture
def server():
    heard = []
    with SpaceEngineersServer("127.0.0.1", 0, SECRET, lambda m, _: heard.extend(m)) as server:
        server.heard = heard
        server.start()
        yield server
        server.shutdown()


def converse(server, data):
    """Send it all, and return what comes back until the server hangs up."""
    with socket.create_connection(server.server_address) as client, contextlib.suppress(OSError):
        client.sendall(data)
        client.shutdown(socket.SHUT_WR)
        return client.makefile("rb").read()
    return b""


def test_a_bad_line_from_the_game_is_counted_and_the_rest_are_heard(server):
    lines = [f"{HEADER}hello".encode(), STATE.replace(b"448000", b"NaN"), STATE, b""]
    assert (
        converse(server, b"\r\n".join(lines)) == f"samp-se 2 {SECRET.bridge_key} hello\n".encode()
    )
    assert (len(server.heard), server.refusals) == (1, {"malformed": 1})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"POST / HTTP/1.1\r\n\r\n" + STATE + b"\n", "unauthorized"),
        (STATE.replace(b"aaaa", b"bbbb") + b"\n", "unauthorized"),
        (STATE + b" 0" * 40_000, "oversized"),
    ],
    ids=["web page", "wrong key", "endless line"],
)
def test_anyone_else_is_hung_up_on_unanswered(server, data, cause):
    assert converse(server, data) == b""
    assert (server.heard, server.refusals) == ([], {cause: 1})


def test_a_plugin_of_another_version_is_told_ours_and_hung_up_on(server):
    answer = converse(server, STATE.replace(b"se 2", b"se 1") + b"\n" + STATE + b"\n")
    assert answer == f"samp-se 2 {SECRET.bridge_key} hello\n".encode()
    assert (server.heard, server.refusals) == ([], {"wrong_version": 1})
    assert "must speak version 2" in server.last_refusal


def test_a_flood_is_thinned(server):
    converse(server, f"{HEADER}gone 1 2\n".encode() * 40_000)
    assert server.refusals["too_frequent"] == 40_000 - len(server.heard) > 0

import contextlib
import http.client
import math
import re
import socket
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transforms3d import quaternions

from games.samp.server import game_quaternion
from samp_se_autopilot.bridges.listener import MAX_STRANGERS
from samp_se_autopilot.bridges.samp import chat, frames, protocol
from samp_se_autopilot.bridges.samp.pilot import Pilot
from samp_se_autopilot.bridges.samp.server import SampServer
from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.wire import RefusedInput
from samp_se_autopilot.flight.state import Controls, LateralMode, Protection, VerticalMode
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.geometry import X_AXIS, Vec3
from samp_se_autopilot.graph.description import NODES
from samp_se_autopilot.settings import InputError, definitions
from support.flight import Flight
from support.strategies import attitudes, vectors

SECRET = Secret("a" * 32, "b" * 32)
SEAT = protocol.Seat(3, 7)
FLYING = FlightStatus(Mode.FLYING, "", "predictive", 300.0, 0.0, "compass")


def sample_line(time_ms=5, numbers=(1, 2, 300, 1, 0, 0, 0, 0, 1, 0)):
    bits = " ".join(struct.pack(">f", number).hex() for number in numbers)
    return f"P 3 7 {time_ms:x} 251 {bits} 108 80 ffffff80 1"


def request(*lines, sequence=1, session=9, key=SECRET.game_key):
    return "\n".join([f"samp-se 1 {key} {session:x} {sequence:x}", *lines, "end\n"]).encode()


def sample(time_ms):
    return protocol.parse_request(request(sample_line(time_ms)), SECRET).records[0]


def test_facing_west_and_level_is_what_the_server_says_it_is():
    attitude = frames.attitude_from_game(math.sqrt(0.5), 0, 0, -math.sqrt(0.5))
    assert attitude.rotate(X_AXIS) == pytest.approx((-1, 0, 0))


@given(attitudes, vectors(5))
def test_our_body_rates_become_the_same_turn_in_the_games_world(attitude, rates):
    theirs = game_quaternion(attitude)
    ours = frames.attitude_from_game(*theirs)
    spin = quaternions.rotate_vector(frames.rates_to_game(rates), quaternions.qconjugate(theirs))
    assert ours.rotate(rates) == pytest.approx(attitude.rotate(rates), abs=1e-6)
    assert tuple(spin * 50) == pytest.approx(attitude.rotate(rates), abs=1e-6)


@given(st.integers(0, 2**32 - 1) | st.sampled_from([2**31 - 1, 2**32 - 1]), st.integers(1, 400))
def test_stamps_run_on_through_the_counters_wrap_and_an_overtaken_sample_is_dropped(start, step):
    pilot, later = Pilot(SEAT), (start + step) % 2**32
    first, second = pilot.admit(sample(start), 10**9), pilot.admit(sample(later), 0)
    assert second.stamp_ns - first.stamp_ns == step * 10**6
    assert pilot.admit(sample(start), 0) is None
    assert pilot.hear_command(Vec3(0, 0, 0), first.stamp_ns)
    assert pilot.take_lines(0)[0].startswith(f"R 3 7 {start:x} ")


def test_a_sample_arrives_in_our_units():
    read, controls = sample(5).state, sample(5).controls
    assert (read.aircraft, read.position, read.velocity) == ("dodo", (1, 2, 300), (0, 50, 0))
    assert controls == Controls(throttle=1, gear_up=True, elevator=1, aileron=-1, rudder=-1)


def test_a_command_is_sent_once_and_never_if_it_is_stale_or_not_finite():
    pilot = Pilot(SEAT)
    stamp = pilot.admit(sample(5), 10**10).stamp_ns
    assert not pilot.hear_command(Vec3(math.nan, 0, 0), stamp)
    assert not pilot.hear_command(Vec3(1, 0, 0), stamp - 6 * 10**8)
    assert [line[0] for line in pilot.take_lines(0)] == ["H"]
    assert pilot.hear_command(Vec3(1e50, 0, 0), stamp)
    assert [line[0] for line in pilot.take_lines(0) + pilot.take_lines(0)] == ["R", "H", "H"]


GOOD = request(sample_line(), "S 4 8", "L 5 2", "C 3 7 9 alt :333030")


@given(st.integers(0, len(GOOD)), st.integers(0, 20), st.binary(max_size=20))
def test_a_damaged_request_is_read_or_refused_and_never_raises(at, removed, inserted):
    with contextlib.suppress(RefusedInput):
        records = protocol.parse_request(
            GOOD[:at] + inserted + GOOD[at + removed :], SECRET
        ).records
        assert all(0 <= record.seat.player < 1000 for record in records)


@given(st.integers(0, len(GOOD) - 2))
def test_a_request_that_is_cut_short_is_refused(length):
    with pytest.raises(RefusedInput):
        protocol.parse_request(GOOD[:length], SECRET)


@given(st.text())
def test_no_text_becomes_markup_or_a_second_line(text):
    assert re.fullmatch(r"M 3 7 1 [^%~{}\n\r]{0,128}", protocol.message_line(SEAT, 1, text))
    assert protocol.message_line(SEAT, 1, text).isascii()


@pytest.mark.parametrize(
    ("verb", "typed", "value"),
    [
        ("alt", "300", 300),
        ("alt", " 300 M", 300),
        ("alt", "3e2 metres", 300),
        ("alt", "1000ft", 304.8),
        ("alt", "1000 Feet", 304.8),
        ("alt", "1000'", 304.8),
        ("alt", "HOLD", "hold"),
        ("hdg", "045", 45),
        ("hdg", "90°", 90),
        ("turb", "Off", 0),
        ("turb", "2.5", 2.5),
        ("turb", "Moderate", "moderate"),
        ("gust", "off", 0),
        ("gust", "36 kt", 18.52),
        ("vs", "-3", -3),
        ("vs", "+500 FPM", 2.54),
        ("vs", "4 m/s", 4),
        ("trk", "270 deg", 270),
        ("floor", "100 ft", 30.48),
        ("floor", "off", 0),
        ("route", "Grand_Tour", "grand_tour"),
        ("ils", "", "approach"),
        ("law", "Classic", "classic"),
        ("ap", "", False),
        ("ap", "on", True),
    ],
)
def test_chat_is_read_as_people_type_it(verb, typed, value):
    assert value in chat.interpret(verb, typed, FLYING).parameters.values()


@given(st.sampled_from(protocol.VERBS), st.text(max_size=protocol.MAX_ARGUMENT))
def test_any_chat_is_understood_or_refused(verb, typed):
    with contextlib.suppress(InputError):
        change = chat.interpret(verb, typed, FLYING)
        assert change.parameters.keys() <= definitions(NODES[change.node]).keys()
        assert "navigation_file" not in change.parameters  # a player never names a file


def test_chat_commands_combine_as_a_pilot_expects():
    flight = Flight()

    def say(verb, typed):
        flight.set(**chat.interpret(verb, typed, flight.status).parameters)
        flight.fly(0.5)
        return flight.status.modes

    assert say("route", "0 3000 350") == "route, route, waypoint 1"
    assert say("alt", "320") == "altitude, route, waypoint 1"
    assert say("vs", "2") == "vertical speed, route, waypoint 1"
    assert say("alt", "340") == "vertical speed, route, waypoint 1"
    assert say("trk", "10") == "vertical speed, track"
    assert say("alt", "hold") == "altitude, track"
    assert say("ils", "easter_bay") == "altitude, downwind"
    assert say("ils", "off") == "altitude, heading"
    assert flight.status.target_altitude == pytest.approx(flight.plane.position.z, abs=2)
    with pytest.raises(InputError, match="no route or approach is being flown"):
        say("route", "off")


def test_the_hud_line_has_the_modes():
    modes = VerticalMode.VERTICAL_SPEED, LateralMode.ROUTE, -2.5, "tour", 3
    status = FlightStatus(
        Mode.FLYING, "", "predictive", 255.6, 0.0, "compass", *modes, takeover=True
    )
    assert protocol.hud_line(SEAT, status) == "H 3 7 2 100 5a 1 2 ffffffe7 3 4"
    assert protocol.hud_line(SEAT, status._replace(protection=Protection.FLOOR)).endswith(" 2")


@pytest.mark.parametrize("typed", ["", "1,000", "nan", "3 km", "-5", "99999 ft", "high ft"])
def test_an_altitude_that_is_unclear_is_refused(typed):
    with pytest.raises(InputError, match="alt"):
        chat.interpret("alt", typed, FLYING)


@pytest.fixture
def server():
    served = []
    with SampServer("127.0.0.1", 0, SECRET, lambda r: served.append(r) or []) as server:
        server.served = served
        server.start()
        yield server
        server.shutdown()


def post(server, body, method="POST", **headers):
    with contextlib.closing(http.client.HTTPConnection(*server.server_address)) as connection:
        connection.request(method, "/", body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        return response.status, response.read()


def test_a_reply_carries_the_other_key_and_the_requests_number(server):
    assert post(server, request(sequence=26)) == (200, f"samp-se 1 {'b' * 32} 9 1a\nend\n".encode())


@pytest.mark.parametrize(
    ("body", "options", "status", "cause"),
    [
        (request(key="c" * 32), {}, 403, "unauthorized"),
        (request(key=SECRET.bridge_key), {}, 403, "unauthorized"),
        (b"altitude=5", {"Origin": "null"}, 403, "unauthorized"),
        (request().replace(b"se 1", b"se 2"), {}, 426, "wrong_version"),
        (request("P 3 7"), {}, 400, "malformed"),
        (None, {"Content_Length": "999999999999"}, 413, "oversized"),
        (None, {"Content_Length": "-1"}, 400, "malformed"),
        (None, {"method": "GET"}, 501, "malformed"),
    ],
)
def test_a_bad_request_is_refused_and_counted(server, body, options, status, cause):
    answer = post(server, body, **options)
    assert (answer[0], server.refusals, server.served) == (status, {cause: 1}, [])
    assert SECRET.bridge_key.encode() not in answer[1]


def test_a_repeat_a_straggler_and_a_second_server_are_refused(server):
    sent = [request(sequence=n) for n in (50, 49, 49, 3)] + [request(session=1)]
    assert [post(server, body)[0] for body in sent] == [200, 200, 409, 409, 409]


def test_too_many_requests_are_refused(server):
    with pytest.raises(RefusedInput, match="over 200 messages a second"):  # noqa: PT012
        for sequence in range(1, 100_000):
            server.exchange(request(sequence=sequence))
    assert len(server.served) >= 200


def test_idle_connections_do_not_keep_the_game_out(server):
    with contextlib.ExitStack() as stack:
        for _ in range(2 * MAX_STRANGERS):
            stack.enter_context(socket.create_connection(server.server_address))
        assert post(server, request())[0] == 200


def test_a_port_in_use_is_reported(server):
    with pytest.raises(InputError, match=r"cannot listen on 127.0.0.1:\d+: Address already in use"):
        SampServer(*server.server_address, SECRET, list)

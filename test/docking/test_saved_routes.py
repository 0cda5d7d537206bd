import math
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samp_se_autopilot.docking.destinations import by_name, way_out
from samp_se_autopilot.docking.goals import Code, Refusal
from samp_se_autopilot.docking.locations import (
    MAX_WAYPOINTS_IN_FILE,
    Location,
    LocationStore,
    Route,
    WaypointSpec,
)
from samp_se_autopilot.docking.state import (
    MAX_WAYPOINTS,
    Berth,
    Connector,
    ConnectorStatus,
    Dock,
    Motion,
    Physics,
    Ship,
    ShipState,
    Waypoint,
)
from samp_se_autopilot.geometry import IDENTITY, ZERO, Quat, Vec3
from samp_se_autopilot.settings import InputError
from support.data import DATA
from support.strategies import attitudes

HEADING = Quat(0.0, 0.0, 1.0, 0.0)
PORT = Connector("port", Vec3(2.0, 0.0, -1.0), IDENTITY)
REAR = Connector("rear", Vec3(-4.0, 0.0, 0.0), HEADING)
PAD = Dock("pad", "Pad 1", ZERO, IDENTITY)


def place(dock, *names, connector="port"):
    return Location(names, connector, dock, ZERO, IDENTITY, HEADING)


def flying(offset=Vec3(9.0, 0.0, 0.0), attitude=IDENTITY, dock=PAD):
    """With the port connector at that offset, and the ship at that attitude, seen from the dock."""
    turned = dock.orientation * attitude
    centre = dock.position + dock.orientation.rotate(offset) - turned.rotate(PORT.position)
    ship = Ship(1.0, ZERO, ZERO, ZERO, 1.0, 1.0)
    motion = Motion(centre, ZERO, turned, ZERO)
    return ShipState(1, 1, 1, motion, ship, ZERO, Physics(), (PORT, REAR), (dock,))


def docked(connector=PORT):
    locked = connector._replace(status=ConnectorStatus.CONNECTED, dock_id="pad")
    return flying()._replace(connectors=(locked, REAR if connector is PORT else PORT))


def route(store, name):
    return by_name(name, store.locations(), flying()).berth.route


@pytest.fixture
def store(tmp_path):
    store = LocationStore(tmp_path / "locations.yaml")
    store.save(place("pad", "home", "base"))
    return store


@given(attitudes, attitudes)
def test_a_route_is_kept_in_the_frame_of_a_dock_that_moves(store, first, second):
    store.clear_route("home")
    here, there = Vec3(30.0, -8.0, 2.0), Vec3(5.0, 1.0, 0.0)
    far = PAD._replace(position=Vec3(5e6, 1e6, -3e6), orientation=first)
    assert store.add_waypoint("home", flying(here, second, far), 0.0) == 1
    assert (
        store.add_waypoint("home", flying(there, first, PAD._replace(orientation=second)), 3) == 2
    )

    attitude, (one, two), passed = by_name("home", store.locations(), flying()).berth
    assert (attitude, passed, route(store, "base")) == (HEADING, 0, ())
    assert (one.position, one.speed, two.position, two.speed) == (here, math.inf, there, 3)
    assert (one.attitude.inverse() * second).rotation_vector().length() < 1e-5


@pytest.mark.parametrize(
    ("name", "state", "speed", "reason"),
    [
        ("away", flying(), 0, "no location is named 'away'"),
        ("home", flying()._replace(docks=()), 0, "dock is not being reported"),
        ("home", flying()._replace(connectors=(REAR,)), 0, "connector .* is gone"),
        ("home", docked(), 0, "the ship is docked"),
        ("home", flying(Vec3(20.0, 0.4, 0.0)), 0, "waypoint 2 is within 0.5 m"),
        *(("home", flying(), bad, "speed limit.* from 0.5") for bad in (0.4, -1, math.nan)),
    ],
)
def test_a_waypoint_that_is_refused_changes_nothing(store, name, state, speed, reason):
    store.add_waypoint("home", flying(Vec3(20.0, 0.0, 0.0)), 0)
    before = store.path.read_bytes()
    with pytest.raises(InputError, match=reason):
        store.add_waypoint(name, state, speed)
    assert store.path.read_bytes() == before


def test_routes_and_files_have_limits(store):
    full = tuple(WaypointSpec(Vec3(20.0 + n, 0.0, 0.0)) for n in range(MAX_WAYPOINTS))
    names = tuple(map(str, range(MAX_WAYPOINTS_IN_FILE // MAX_WAYPOINTS)))
    store.save(replace(place("pad", *names), routes=tuple(Route(name, full) for name in names)))
    with pytest.raises(InputError, match=f"a route has more .* limit of {MAX_WAYPOINTS}$"):
        store.add_waypoint("0", flying(), 0)
    with pytest.raises(InputError, match=f"in all than the limit of {MAX_WAYPOINTS_IN_FILE}"):
        store.add_waypoint("home", flying(), 0)


def test_a_route_stays_with_its_name_while_the_name_stays_at_its_dock(store):
    for name in ("home", "base"):
        store.add_waypoint(name, flying(), 0)
    recorded = route(store, "home")
    store.save(place("pad", "home"))
    assert route(store, "home") == route(store, "base") == recorded
    store.save(place("other", "home"))
    assert (route(store, "home"), route(store, "base")) == ((), recorded)
    store.forget("base")
    store.save(place("pad", "base"))
    assert route(store, "base") == ()


def test_another_connector_takes_the_hull_along_the_same_path(store):
    state = flying(attitude=Quat.from_euler(0.3, 0.2, 1.0))
    store.add_waypoint("home", state, 4)
    rear_face = state.motion.position + state.motion.attitude.rotate(REAR.position)

    berth = by_name("home", store.locations(), state, "rear").berth
    assert berth == way_out("", store.locations(), docked(REAR))
    assert (berth.attitude, berth.route[0].speed) == (None, 4)
    assert berth.route[0].position == pytest.approx(rear_face, abs=1e-4)
    store.save(place("pad", "home", connector="rear"), state.connectors)
    assert route(store, "home")[0].position == pytest.approx(rear_face, abs=1e-4)


def test_the_way_out_is_by_the_name_given_or_the_first_with_a_route(store):
    store.save(place("other", "mine"))
    assert way_out("", store.locations(), docked()) == Berth()
    store.add_waypoint("base", flying(), 0)
    saved = store.locations()
    routed = Berth(HEADING, (Waypoint(Vec3(9.0, 0.0, 0.0), IDENTITY),))
    assert way_out("", saved, docked()) == way_out("base", saved, docked()) == routed
    assert way_out("home", saved, docked()) == Berth(HEADING)
    assert way_out("Pad 1", saved, docked()) == way_out("base", saved, flying()) == Berth()
    for name, code in (("mine", Code.DOCKED_ELSEWHERE), ("nowhere", Code.UNKNOWN_LOCATION)):
        with pytest.raises(Refusal, match=name) as raised:
            way_out(name, saved, docked())
        assert raised.value.outcome.code == code


@given(st.text() | st.sampled_from(["", "null", "007", "<<", "routes"]))
def test_any_name_can_have_a_route(store, name):
    store.clear()
    store.save(place("pad", name))
    store.add_waypoint(name, flying(), 0)
    assert len(route(store, name)) == 1


@pytest.mark.parametrize("sample", ["locations-1.yaml", "locations-1-routes.yaml"])
def test_a_file_is_written_back_as_it_was(store, sample):
    shutil.copy(DATA / sample, store.path)
    first = store.locations()[0].names[0]
    store.add_waypoint(first, flying(), 0)
    store.clear_route(first)
    assert store.path.read_bytes() == (DATA / sample).read_bytes()


def test_what_a_hand_written_waypoint_leaves_out_is_left_free(store):
    shutil.copy(DATA / "locations-1-routes.yaml", store.path)
    assert route(store, "007") == (
        Waypoint(Vec3(12.5, 80.0, 0.0), None, 7.5),
        Waypoint(Vec3(6.0, 0.0, 0.0), Quat(0.0, 1.0, 0.0, 0.0), math.inf),
    )


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("7.5", "0", r"routes\[0\].waypoints\[0\].speed_mps must be a number from 0.5"),
        ("name: '007'", "name: 008", "a route for '008', which is not among the names"),
        ("[6.0, 0.0,", "[12.5, 80.1,", r"routes\[0\]: waypoint 2 is within 0.5 m"),
        ("  routes:\n", "  routes:\n  - {name: 007, waypoints: []}\n", "two routes for '007'"),
    ],
)
def test_a_slip_in_a_hand_written_route_is_pointed_out(store, old, new, reason):
    store.path.write_text((DATA / "locations-1-routes.yaml").read_text().replace(old, new))
    with pytest.raises(Refusal, match=reason):
        store.locations()

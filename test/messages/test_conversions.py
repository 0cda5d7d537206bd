import pytest
from hypothesis import given
from rclpy.serialization import deserialize_message, serialize_message

from samp_se_autopilot import msg
from samp_se_autopilot.docking.goals import Code
from samp_se_autopilot.docking.state import ConnectorStatus, Latch, Phase, ShipCommand
from samp_se_autopilot.flight.state import PlaneState
from samp_se_autopilot.flight.status import Mode
from samp_se_autopilot.geometry import Quat, Vec3
from samp_se_autopilot.messages import docking, flight
from samp_se_autopilot.sim.docking_world import DockingWorld
from support.docking import docking_case
from support.strategies import attitudes, vectors


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


def leaves(value):
    return (
        [leaf for part in value for leaf in leaves(part)] if isinstance(value, tuple) else [value]
    )


@given(vectors(1e7), attitudes, vectors(100))
def test_a_plane_state_survives_the_wire(position, attitude, velocity):
    state = PlaneState(1_800_000_000_123_456_789, position, attitude, velocity)
    received = flight.plane_state_from_ros(sent(flight.plane_state_to_ros(state, "map", "plane")))
    assert received.stamp_ns == state.stamp_ns
    assert leaves(received) == pytest.approx(leaves(state), abs=1e-9)


def test_odometry_has_its_twist_in_the_body_frame():
    northbound = PlaneState(0, Vec3(0, 0, 1), Quat.from_euler(0, 0, 1.5707963268), Vec3(0, 50, 0))
    odometry = sent(flight.plane_state_to_ros(northbound, "map", "plane"))
    assert odometry.twist.twist.linear.x == pytest.approx(50)
    assert odometry.pose.pose.position.z == 1.0  # an int, which must not arrive as 5e-324


def test_a_ship_state_and_a_command_survive_the_wire():
    state = DockingWorld(docking_case("moving_dock"), start_ns=5).state()
    received = docking.ship_state_from_ros(sent(docking.ship_state_to_ros(state, "map")))
    assert leaves(received) == pytest.approx(leaves(state))
    command = ShipCommand(7, True, Vec3(1, -0.5, 0), Vec3(0.1, 0.2, 0.3), Latch.LOCK, "a", "b")
    assert docking.ship_command_from_ros(sent(docking.ship_command_to_ros(command, 5))) == command


@pytest.mark.parametrize(
    ("ours", "message"),
    [
        (Code, msg.Outcome),
        (Phase, msg.DockingStatus),
        (Mode, msg.AutopilotStatus),
        (Latch, msg.ShipCommand),
        (ConnectorStatus, msg.ShipConnector),
    ],
)
def test_each_enum_matches_its_messages_constants(ours, message):
    assert {each.name: getattr(message, each.name) for each in ours} == dict(ours.__members__)

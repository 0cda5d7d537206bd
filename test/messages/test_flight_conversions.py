import pytest
from rclpy.serialization import deserialize_message, serialize_message

from samp_se_autopilot.flight.state import Controls, LateralMode, Protection, VerticalMode
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.messages import flight
from samp_se_autopilot.msg import AutopilotStatus


def test_a_status_survives_the_wire():
    modes = VerticalMode.VERTICAL_SPEED, LateralMode.CIRCLE, -3.0, "tür", 7, Protection.FLOOR, True
    status = FlightStatus(Mode.FLYING, "why", "predictive", 310.0, None, "gta", *modes)
    sent = serialize_message(flight.flight_status_to_ros(status, 5))
    assert flight.flight_status_from_ros(deserialize_message(sent, AutopilotStatus)) == status


def test_the_pilots_controls_keep_their_axes():
    controls = Controls(throttle=-1, gear_up=False, elevator=0.1, aileron=0.2, rudder=0.3)
    assert flight.controls_from_ros(flight.pilot_input_to_ros(controls, "dodo", 5)) == controls


@pytest.mark.parametrize(
    ("ours", "prefix"),
    [(VerticalMode, "VERTICAL"), (LateralMode, "LATERAL"), (Protection, "PROTECTION")],
)
def test_each_enum_matches_the_status_constants(ours, prefix):
    assert [getattr(AutopilotStatus, f"{prefix}_{each.name}") for each in ours] == list(ours)

"""A plane on a player's machine, as a server sees it: sampled at 30 Hz, over a slow link."""

from __future__ import annotations

from samp_se_autopilot.flight.state import Controls, PlaneState
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.geometry import Quat, Vec3, is_finite
from samp_se_autopilot.sim.aircraft import fleet
from samp_se_autopilot.sim.flight_case import NORTH, START_SPEED, PlaneSetup
from samp_se_autopilot.sim.link import DelayLine
from samp_se_autopilot.sim.plane import Plane
from samp_se_autopilot.wind.turbulence import CALM, Wind

SYNC_HZ = 30
_STALE_AFTER_NS = round(STALE_AFTER_S * SECOND_NS)
_ROUNDING_NS = 2  # what is due exactly on a frame arrives in it


class FlightWorld:
    """For each frame: answer the `arrivals` with `command`, then `advance`."""

    def __init__(self, setup: PlaneSetup, start_ns: int = 0) -> None:
        self.setup = setup
        self.controls: Controls = setup
        self.plane = Plane(
            fleet()[setup.aircraft],
            position=Vec3(0.0, 0.0, setup.altitude_m),
            attitude=Quat.from_euler(0.0, 0.0, NORTH),
            velocity=Vec3(0.0, START_SPEED, 0.0),
            gear_extension=0.0 if setup.gear_up else 1.0,
        )
        self.frame = 0
        self.now_ns = self._start_ns = start_ns
        self._one_way_ns = round(setup.round_trip_s * SECOND_NS / 2)
        self._next_sample = 0
        self._uplink: DelayLine[PlaneState] = DelayLine()
        self._downlink: DelayLine[Vec3] = DelayLine()
        self._known_attitude = self.plane.attitude
        self._wind, self._wind_until_ns = CALM, start_ns

    @property
    def time(self) -> float:
        return self.frame / self.setup.fps

    @property
    def has_crashed(self) -> bool:
        return self.plane.position.z <= 0

    def arrivals(self) -> list[PlaneState]:
        """The states that reach the server in this frame, stamped with their arrival."""
        sample = int(self.time * SYNC_HZ + 1e-6)
        if sample >= self._next_sample:
            self._next_sample = sample + 1
            plane, due = self.plane, self.now_ns + self._one_way_ns
            state = PlaneState(
                due, plane.position, plane.attitude, plane.velocity, self.setup.aircraft
            )
            self._uplink.send(state, due)
        arrived = self._uplink.arrivals(self.now_ns + _ROUNDING_NS)
        if arrived:
            self._known_attitude = arrived[-1].attitude
        return arrived

    def command(self, rates: Vec3, stamp_ns: int) -> bool:
        """Send body rates in answer to the state with that stamp. False if they are refused."""
        if not is_finite(rates) or self.now_ns - stamp_ns > _STALE_AFTER_NS:
            return False
        spin = self._known_attitude.rotate(rates)  # by the newest state that the server has
        self._downlink.send(spin, min(stamp_ns, self.now_ns) + self._one_way_ns)
        return True

    def blow(self, wind: Wind) -> bool:
        """Set the wind, which dies down unless it is set again. False if it is refused."""
        if not is_finite(*wind) or wind.velocity.length() > 1000:
            return False
        self._wind, self._wind_until_ns = wind, self.now_ns + _STALE_AFTER_NS
        return True

    def advance(self) -> Vec3 | None:
        """Run the frame. Returns the world-frame spin that a command wrote in it, if one did."""
        wind = self._wind if self.now_ns < self._wind_until_ns else CALM
        spin = None
        if commands := self._downlink.arrivals(self.now_ns + _ROUNDING_NS):
            spin = self.plane.spin = commands[-1] + wind.rates
        self.plane.advance(1 / self.setup.fps, self.controls, wind.velocity)
        self.frame += 1
        self.now_ns = self._start_ns + round(self.time * SECOND_NS)
        return spin

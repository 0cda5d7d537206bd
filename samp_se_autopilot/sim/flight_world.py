"""A plane on a player's machine, as a server sees it: sampled at 30 Hz, over a slow link."""

from __future__ import annotations

import math

from samp_se_autopilot.flight.state import Controls, PlaneState, yaw_from_heading
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.geometry import X_AXIS, Quat, Vec3, is_finite
from samp_se_autopilot.sim.aircraft import fleet
from samp_se_autopilot.sim.flight_case import PlaneSetup
from samp_se_autopilot.sim.flight_link import FlightLink
from samp_se_autopilot.sim.plane import Plane
from samp_se_autopilot.wind.turbulence import CALM, Wind

SYNC_HZ = 30
_STALE_AFTER_NS = round(STALE_AFTER_S * SECOND_NS)
_ROUNDING_NS = 2  # what is due exactly on a frame arrives in it


class FlightWorld:
    """For each frame: answer the `arrivals` with `command`, then `advance`.

    Replace `setup` to move the pilot's controls, or to spoil the link.
    """

    def __init__(self, setup: PlaneSetup, start_ns: int = 0) -> None:
        self.setup = setup
        self.reported_controls: Controls = setup  # as of the newest state to arrive
        bank, pitch = math.radians(setup.bank_deg), math.radians(setup.pitch_deg)
        attitude = Quat.from_euler(bank, -pitch, yaw_from_heading(setup.heading_deg))
        self.plane = Plane(
            fleet()[setup.aircraft],
            position=Vec3(setup.east_m, setup.north_m, setup.altitude_m),
            attitude=attitude,
            velocity=attitude.rotate(X_AXIS * setup.speed),
            gear_extension=0.0 if setup.gear_up else 1.0,
        )
        self.frame = 0
        self.time = 0.0
        self.now_ns = self._start_ns = start_ns
        self._next_sample = 0
        self._link = FlightLink(setup.seed)
        self._known_attitude = attitude
        self._wind, self._wind_until_ns = CALM, start_ns
        self._steered_until_ns = start_ns

    @property
    def has_crashed(self) -> bool:
        return self.plane.position.z <= 0.0

    def arrivals(self) -> list[PlaneState]:
        """The states that reach the server in this frame, stamped with their arrival."""
        sample = int(self.time * SYNC_HZ + 1e-6)
        if sample >= self._next_sample:
            self._next_sample = sample + 1
            plane, setup = self.plane, self.setup
            state = PlaneState(
                self.now_ns, plane.position, plane.attitude, plane.velocity, setup.aircraft
            )
            self._link.send_state(state, setup)
        states = []
        for state, controls in self._link.up.arrivals(self.now_ns + _ROUNDING_NS):
            self._known_attitude, self.reported_controls = state.attitude, controls
            states.append(state)
        return states

    def command(self, rates: Vec3, stamp_ns: int) -> bool:
        """Send body rates in answer to the state with that stamp. False if they are refused."""
        if self.setup.fault == "commands_garbage":
            rates *= math.nan
        if not is_finite(rates) or self.now_ns - stamp_ns > _STALE_AFTER_NS:
            return False
        spin = self._known_attitude.rotate(rates)  # by the newest state that the server has
        self._link.send_spin(spin, min(stamp_ns, self.now_ns), self.setup)
        return True

    def blow(self, wind: Wind) -> bool:
        """Set the wind, which dies down unless it is set again. False if it is refused."""
        if not (is_finite(wind.rates) and wind.velocity.length() <= 1000.0):
            return False
        self._wind, self._wind_until_ns = wind, self.now_ns + _STALE_AFTER_NS
        return True

    def advance(self) -> Vec3 | None:
        """Run the frame. Returns the world-frame spin that a command wrote in it, if one did."""
        wind = self._wind if self.now_ns < self._wind_until_ns else CALM
        plane, seconds, spin = self.plane, 1.0 / self.setup.fps, None
        if commands := self._link.down.arrivals(self.now_ns + _ROUNDING_NS):
            spin = plane.spin = commands[-1] if wind is CALM else commands[-1] + wind.rates
            self._steered_until_ns = self.now_ns + _STALE_AFTER_NS
        elif wind is not CALM and self.now_ns >= self._steered_until_ns:
            # With no command for its rates to ride on, the air turns the plane itself.
            plane.attitude = plane.attitude.turned(plane.attitude.unrotate(wind.rates) * seconds)
        plane.advance(seconds, self.setup, wind.velocity)
        self.frame += 1
        self.time = self.frame / self.setup.fps
        self.now_ns = self._start_ns + round(self.time * SECOND_NS)
        return spin

"""A law that steers the plane as it will be when the command arrives, right up to its limits.

Each error is closed on a braking curve: as fast as it can still be stopped without overshoot.
Pitch is positive nose up here, until it becomes a body rate. Bounds on one side use `clamp` too,
which takes half as long as `min` or `max`.
"""

from __future__ import annotations

from math import atan2, copysign, cos, hypot, inf, nan, radians, sin, sqrt, tau

from samp_se_autopilot.flight.airframe import Forecast
from samp_se_autopilot.flight.predictor import Predictor
from samp_se_autopilot.flight.settings import AutopilotSettings, PredictiveSettings
from samp_se_autopilot.flight.state import GRAVITY, Internals, PlaneState, Steering, Target
from samp_se_autopilot.geometry import IDENTITY, ZERO, Quat, Triple, Vec3, clamp, wrap_angle

ATTITUDE_GAIN = 14.0  # 1/s, as are the next three: how fast the last of an error dies away
ALTITUDE_GAIN = 6.0
TRACK_GAIN = 3.0
SPEED_GAIN = 1.0
FULL_PACE_PERIOD_S = 0.045  # states that come less often than this get lower gains
FULL_PACE_NOISE = 0.25  # rad/s; and so do attitudes rougher than any command makes them
BRAKING = 0.7  # the share of a limit that a braking curve counts on
PULL_OUT = 0.8  # likewise, for levelling off
LEAD_S = 0.08  # how far pitch lags behind its target

UPSET_BANK = radians(12)  # beyond the limit by this much, the heading waits for level wings
UPSET_PITCH = radians(50)
KNIFE_EDGE_PULL = 0.35  # the share of the rate limit left to the nose, since rolling comes first
COMMITTED = radians(150)  # a turn with further than this to go keeps the side that it chose

SPEED_MARGIN = 1.2  # m/s, that a climb leaves above min_speed and a glide above release_speed
GLIDE_ATTACK = radians(11)  # rather than need more, height is given up for speed

DRIFT_GAIN = 0.6  # 1/s
DRIFT_QUIET_S = 2.0  # on a steady course, before bank is put down to wind
STEADY_COURSE, STEADY_TURN_RATE = radians(3), radians(0.5)


def braking(error: float, deceleration: float, gain: float) -> float:
    """The rate at which to close an error. Near zero it is `gain` times the error."""
    knee = deceleration / gain
    return copysign(sqrt(2.0 * deceleration * abs(error) + knee * knee) - knee, error)


class PredictiveAutopilot:
    def __init__(self) -> None:
        self._predictor = Predictor()
        self._steering = Steering(ZERO)
        self._command = ZERO  # in the body frame that it will find
        self._rotation = IDENTITY  # from the state's body frame to that one
        self._pace = 1.0
        self._turn_left = 0.0
        self._drift_east = self._drift_north = 0.0  # the wind's effect, m/s
        self._quiet_s = 0.0

    def step(
        self, state: PlaneState, target: Target, settings: AutopilotSettings, dt: float
    ) -> Steering:
        predictor, limits = self._predictor, settings.predictive
        elapsed = predictor.elapsed(state, dt)
        if elapsed < 0.0:
            return self._steering
        ahead = predictor.observe(state, elapsed)
        rare, noisy = predictor.period / FULL_PACE_PERIOD_S, predictor.roughness / FULL_PACE_NOISE
        self._pace = 1.0 / clamp(rare if rare > noisy else noisy, 1.0, 8.0)
        rates, internals, is_slow = self._steer(state, ahead, target, settings, elapsed)

        wanted = predictor.airframe.command_for(rates, ahead.velocity)
        interval = clamp(elapsed or predictor.period, 0.0, 0.1)
        self._command = self._command.towards(
            wanted.limited(radians(limits.max_rate_deg)),
            radians(limits.max_acceleration_deg) * interval,
        )
        predictor.record(self._command)
        # The driver reads a command in the attitude that it knows, which the plane will have left.
        self._rotation = Quat.from_rotation_vector(ahead.rotation)
        self._steering = Steering(self._rotation.rotate(self._command), internals, is_slow)
        return self._steering

    def overruled(self, rates: Vec3) -> None:
        self._predictor.record(self._rotation.unrotate(rates))
        self._predictor.distrust_rates()
        self._quiet_s = 0.0

    def _steer(
        self,
        state: PlaneState,
        ahead: Forecast,
        target: Target,
        settings: AutopilotSettings,
        dt: float,
    ) -> tuple[Triple, Internals, bool]:
        """As `Steering`, but with the rates that the plane should have."""
        limits, delay = settings.predictive, self._predictor.log.delay
        (forward, left, above), (up_x, up_y, up_z) = ahead.velocity, ahead.up
        level = hypot(up_y, up_z)
        roll, pitch = atan2(up_y, up_z), atan2(up_x, level)
        sin_roll, cos_roll = sin(roll), cos(roll)
        top, gain = radians(limits.max_rate_deg), ATTITUDE_GAIN * self._pace
        stop = BRAKING * radians(limits.max_acceleration_deg)

        side_force, lift = self._predictor.airframe.forces(forward, left, above)
        change, is_slow = self._pitch_change(state, ahead, target, settings, side_force, lift)
        most_pitch = radians(limits.max_pitch_deg)
        target_pitch = clamp(pitch + change, -most_pitch, most_pitch)
        raise_nose = clamp(braking(target_pitch - pitch, stop, gain), -top, top)

        is_upset = abs(roll) > radians(limits.max_bank_deg) + UPSET_BANK or abs(pitch) > UPSET_PITCH
        if is_upset or forward < abs(left) + abs(above) + 1.0:
            # Pointing straight up or down, bank means little and the nose comes first.
            roll_rate = clamp(braking(-roll, stop, gain), -top, top) * level * level
            most = top * (1.0 - (1.0 - KNIFE_EDGE_PULL) * up_y * up_y)
            raise_nose = clamp(raise_nose, -most, most)
            self._quiet_s = self._turn_left = 0.0
            internals = Internals(target_pitch=-target_pitch, target_roll=0.0, round_trip=delay)
            return (roll_rate, -raise_nose * cos_roll, raise_nose * sin_roll), internals, is_slow

        yaw = state.attitude.yaw() + ahead.turned
        along = forward * level - (left * sin_roll + above * cos_roll) * up_x
        across = left * cos_roll - above * sin_roll
        speed = hypot(along, across) + 1e-9
        drift = self._drift_north * cos(yaw) - self._drift_east * sin(yaw)
        skid = atan2(across - drift, along)  # of the track from where it would settle
        aim = target.yaw + target.turn_rate * delay - (drift / speed if target.is_track else 0.0)
        turn = self._committed(wrap_angle(aim - yaw))

        target_roll = self._bank(turn - skid, target.turn_rate, speed, side_force, limits)
        is_steady = abs(turn) < STEADY_COURSE and abs(target.turn_rate) < STEADY_TURN_RATE
        self._learn_drift(yaw, target_roll + target.turn_rate * speed / GRAVITY, is_steady, dt)
        roll_rate = clamp(braking(target_roll - roll, stop, gain), -top, top)

        # The nose turns as fast as it likes, so long as the skid stays within its limit.
        yaw_rate = (braking(turn, stop, gain) + target.turn_rate) * up_z + raise_nose * sin_roll
        following = (above * roll_rate + side_force - GRAVITY * up_y) / forward
        slip, most_slip = atan2(left - drift, forward), radians(limits.max_slip_deg)
        least = following + braking(slip - most_slip, stop, gain)
        most = following + braking(slip + most_slip, stop, gain)
        yaw_rate = clamp(clamp(yaw_rate, least, most), -top, top)
        pitch_rate = (yaw_rate * sin_roll - raise_nose) / cos_roll
        roll_rate += (pitch_rate * sin_roll + yaw_rate * cos_roll) * up_x / level
        internals = Internals(nan, -target_pitch, nan, -turn, nan, target_roll, nan, delay)
        return (roll_rate, pitch_rate, yaw_rate), internals, is_slow

    def _pitch_change(
        self,
        state: PlaneState,
        ahead: Forecast,
        target: Target,
        settings: AutopilotSettings,
        side_force: float,
        lift: float,
    ) -> tuple[float, bool]:
        """How far to raise the nose, and whether lack of speed has cut that short."""
        airframe, delay = self._predictor.airframe, self._predictor.log.delay
        (forward, left, above), (up_x, up_y, up_z) = ahead.velocity, ahead.up
        speed = clamp(hypot(forward, left, above), 1.0, inf)
        climb = forward * up_x + left * up_y + above * up_z
        lag = 1.0 / (airframe.lift.second * speed)  # of the flight path behind the nose, s
        rising = airframe.thrust * up_x + side_force * up_y + lift * up_z - GRAVITY
        settled_climb = climb + lag * rising

        coasting = lag * (climb - target.climb_rate)
        coasting += LEAD_S / self._pace * (settled_climb - target.climb_rate)
        altitude = state.position[2] + ahead.climbed + coasting
        gain = ALTITUDE_GAIN * self._pace
        pull_out = self._pace * PULL_OUT * speed * radians(settings.predictive.max_rate_deg)
        error = target.altitude + target.climb_rate * delay - altitude
        wanted = target.climb_rate + braking(error, pull_out, gain)
        wanted = clamp(wanted, -target.vertical_speed, target.vertical_speed)

        # The climb that spare thrust pays for, plus what speed above the least can buy.
        power = airframe.thrust * forward + side_force * left + lift * above
        climbing = clamp(airframe.thriftiest_speed(), settings.min_speed + SPEED_MARGIN, inf)
        gliding = clamp(airframe.speed_at(GLIDE_ATTACK), settings.release_speed + SPEED_MARGIN, inf)
        spare = clamp(power + SPEED_GAIN * speed * (speed - climbing), 0.0, inf)
        most = clamp(power + SPEED_GAIN * speed * (speed - gliding), -inf, spare) / GRAVITY
        allowed = wanted
        if most < wanted:
            allowed = max(most, min(braking(target.floor - altitude, pull_out, gain), 0.0))
        return (allowed - settled_climb) / speed, most < wanted and speed < climbing + 2.0

    def _committed(self, turn: float) -> float:
        if turn * self._turn_left < 0.0 and min(abs(turn), abs(self._turn_left)) > COMMITTED:
            turn += copysign(tau, self._turn_left)
        self._turn_left = turn
        return turn

    def _bank(
        self,
        track_error: float,
        turn_rate: float,
        speed: float,
        side_force: float,
        limits: PredictiveSettings,
    ) -> float:
        roll_out = BRAKING * GRAVITY / speed * radians(limits.max_rate_deg)
        turn_rate += braking(track_error, roll_out, TRACK_GAIN * self._pace)
        most = radians(limits.max_bank_deg)
        return clamp(atan2(side_force - turn_rate * speed, GRAVITY), -most, most)

    def _learn_drift(self, yaw: float, bank: float, is_steady: bool, dt: float) -> None:
        """Let the plane drift with the wind, until it holds its course with the wings level."""
        self._quiet_s = self._quiet_s + dt if is_steady else 0.0
        if self._quiet_s > DRIFT_QUIET_S:
            change = DRIFT_GAIN * GRAVITY * bank * dt
            self._drift_east -= change * sin(yaw)
            self._drift_north += change * cos(yaw)

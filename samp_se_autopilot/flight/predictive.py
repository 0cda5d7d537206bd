"""A law that steers the plane as it will be when the command arrives, right up to its limits.

Each error is closed on a braking curve: as fast as it can still be stopped without overshoot.
"""

from __future__ import annotations

from math import atan2, copysign, cos, hypot, pi, radians, sin, sqrt

from samp_se_autopilot.flight.airframe import Forecast
from samp_se_autopilot.flight.predictor import Predictor
from samp_se_autopilot.flight.settings import AutopilotSettings, PredictiveSettings
from samp_se_autopilot.flight.state import GRAVITY, Internals, PlaneState, Steering, Target
from samp_se_autopilot.geometry import ZERO, Quat, Vec3, clamp, wrap_angle

ATTITUDE_GAIN = 14.0  # 1/s, as are the next two: how fast the last of an error dies away
ALTITUDE_GAIN = 6.0
TRACK_GAIN = 3.0
FULL_PACE_PERIOD_S = 0.045  # states that come less often than this get lower gains
BRAKING = 0.7  # the share of a limit that a braking curve counts on
PULL_OUT = 0.8  # likewise, for levelling off
LEAD_S = 0.08  # how far pitch lags behind its target

UPSET_TILT = cos(radians(60))  # of the roof; beyond it, getting upright is all that matters
COMMITTED = radians(150)  # a turn with further than this to go keeps the side that it chose

CLIMB_MARGIN = 1.2  # m/s above min_speed that a climb must leave
CLIMB_ATTACK = radians(6)  # and the speed at which the wings need this angle, if that is more
GLIDE_MARGIN, GLIDE_ATTACK = 1.2, radians(11)  # likewise: below it, height is given up for speed
SPEED_GAIN = 1.0  # 1/s

DRIFT_GAIN = 0.6  # 1/s
DRIFT_QUIET_S = 2.0  # on a steady course, before bank is put down to wind


def braking(error: float, deceleration: float, gain: float) -> float:
    """The rate at which to close an error. Near zero it is `gain` times the error."""
    knee = deceleration / gain
    return copysign(sqrt(2 * deceleration * abs(error) + knee * knee) - knee, error)


class PredictiveAutopilot:
    def __init__(self) -> None:
        self._predictor = Predictor()
        self._steering = Steering(ZERO)
        self._command = ZERO  # in the body frame that it will find
        self._rotation = ZERO  # from the state's body frame to that one
        self._pace = 1.0
        self._turn_left = 0.0
        self._drift_east = self._drift_north = 0.0  # the wind's effect, m/s
        self._quiet_s = 0.0

    def step(
        self, state: PlaneState, target: Target, settings: AutopilotSettings, dt: float
    ) -> Steering:
        predictor, limits = self._predictor, settings.predictive
        elapsed = predictor.elapsed(state, dt)
        if elapsed < 0:
            return self._steering
        ahead = predictor.observe(state, elapsed)
        self._pace = min(1.0, FULL_PACE_PERIOD_S / predictor.period)
        rates, internals, is_slow = self._rates(state, ahead, target, settings, elapsed)

        wanted = predictor.airframe.command_for(rates, ahead.velocity)
        change = wanted.limited(radians(limits.max_rate_deg)) - self._command
        most_change = radians(limits.max_acceleration_deg) * min(elapsed or predictor.period, 0.1)
        self._command += change.limited(most_change)
        predictor.record(self._command)
        # The driver reads a command in the attitude that it knows, which the plane will have left.
        self._rotation = ahead.rotation
        sent = Quat.from_rotation_vector(ahead.rotation).rotate(self._command)
        self._steering = Steering(sent, internals, is_slow)
        return self._steering

    def overruled(self, rates: Vec3) -> None:
        self._command = Quat.from_rotation_vector(self._rotation).unrotate(rates)
        self._predictor.record(self._command)
        self._predictor.distrust_rates()
        self._quiet_s = 0.0

    def _rates(
        self,
        state: PlaneState,
        ahead: Forecast,
        target: Target,
        settings: AutopilotSettings,
        dt: float,
    ) -> Steering:
        limits, delay = settings.predictive, self._predictor.log.delay
        (forward, left, above), (up_x, up_y, up_z) = ahead.velocity, ahead.up
        level = hypot(up_y, up_z)
        roll, pitch = atan2(up_y, up_z), atan2(up_x, level)  # this pitch is positive nose up
        sin_roll, cos_roll = sin(roll), cos(roll)
        gain = ATTITUDE_GAIN * self._pace
        top_rate, stop = (
            radians(limits.max_rate_deg),
            BRAKING * radians(limits.max_acceleration_deg),
        )

        if up_z < UPSET_TILT or forward < abs(left) + abs(above) + 1:
            raise_nose = clamp(braking(-pitch, stop, gain / 2), -top_rate, top_rate)
            # Pointing straight up or down, bank means little and the nose comes first.
            roll_rate = clamp(braking(-roll, stop, gain), -top_rate, top_rate) * level**2
            self._quiet_s = self._turn_left = 0.0
            rates = Vec3(roll_rate, -raise_nose * cos_roll, raise_nose * sin_roll)
            return Steering(rates, Internals(target_pitch=0.0, target_roll=0.0, round_trip=delay))

        side_force, lift = self._predictor.airframe.forces(forward, left, above)
        pitch_change, is_slow = self._pitch_change(state, ahead, target, settings, side_force, lift)
        most_pitch = radians(limits.max_pitch_deg)
        target_pitch = clamp(pitch + pitch_change, -most_pitch, most_pitch)
        raise_nose = clamp(braking(target_pitch - pitch, stop, gain), -top_rate, top_rate)

        x, y, z, w = state.attitude
        yaw = atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)) + ahead.turned
        along = forward * level - (left * sin_roll + above * cos_roll) * up_x
        across = left * cos_roll - above * sin_roll
        speed = hypot(along, across) + 1e-9
        drift = self._drift_north * cos(yaw) - self._drift_east * sin(yaw)
        skid = atan2(across - drift, along)  # of the track from where it would settle
        aim = target.yaw + target.turn_rate * delay - (drift / speed if target.is_track else 0.0)
        turn = self._committed(wrap_angle(aim - yaw))

        target_roll = self._bank(turn - skid, target.turn_rate, speed, side_force, limits)
        self._learn_drift(yaw, skid * speed, target_roll, abs(turn) + abs(target.turn_rate), dt)
        roll_rate = clamp(braking(target_roll - roll, stop, gain), -top_rate, top_rate)

        # The nose turns as fast as it likes, so long as the skid stays within its limit.
        turn_rate = braking(turn, stop, gain) + target.turn_rate
        yaw_rate = turn_rate * up_z + raise_nose * sin_roll
        following = (above * roll_rate + side_force - GRAVITY * up_y) / forward
        slip, most_slip = atan2(left - drift, forward), radians(limits.max_slip_deg)
        yaw_rate = clamp(
            yaw_rate,
            following + braking(slip - most_slip, stop, gain),
            following + braking(slip + most_slip, stop, gain),
        )
        yaw_rate = clamp(yaw_rate, -top_rate, top_rate)
        pitch_rate = (yaw_rate * sin_roll - raise_nose) / cos_roll
        roll_rate += (pitch_rate * sin_roll + yaw_rate * cos_roll) * up_x / level
        internals = Internals(
            target_pitch=-target_pitch,
            heading_offset=-turn,
            target_roll=target_roll,
            round_trip=delay,
        )
        return Steering(Vec3(roll_rate, pitch_rate, yaw_rate), internals, is_slow)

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
        velocity, up = ahead.velocity, ahead.up
        speed, climb = velocity.length(), velocity.dot(up)
        lag = 1 / (airframe.lift.second * speed)  # of the flight path behind the nose, s
        rising = airframe.thrust * up[0] + side_force * up[1] + lift * up[2] - GRAVITY
        settled_climb = climb + lag * rising

        coasting = lag * (climb - target.climb_rate) + LEAD_S / self._pace * (
            settled_climb - target.climb_rate
        )
        altitude = state.position[2] + ahead.climbed + coasting
        gain = ALTITUDE_GAIN * self._pace
        pull_out = self._pace * PULL_OUT * speed * radians(settings.predictive.max_rate_deg)
        error = target.altitude + target.climb_rate * delay - altitude
        wanted = target.climb_rate + braking(error, pull_out, gain)
        wanted = clamp(wanted, -target.vertical_speed, target.vertical_speed)

        # The climb that spare thrust pays for, plus what speed above the least can buy.
        power = airframe.thrust * velocity[0] + side_force * velocity[1] + lift * velocity[2]
        climbing = max(airframe.speed_at(CLIMB_ATTACK), settings.min_speed + CLIMB_MARGIN)
        gliding = max(airframe.speed_at(GLIDE_ATTACK), settings.release_speed + GLIDE_MARGIN)
        most = max(0.0, power + SPEED_GAIN * speed * (speed - climbing))
        most = min(most, power + SPEED_GAIN * speed * (speed - gliding)) / GRAVITY
        above_floor = braking(target.floor - altitude, pull_out, gain)
        allowed = max(min(wanted, most), min(above_floor, 0.0))
        return (allowed - settled_climb) / speed, most < wanted and speed < climbing + 2

    def _committed(self, turn: float) -> float:
        if turn * self._turn_left < 0 and min(abs(turn), abs(self._turn_left)) > COMMITTED:
            turn += copysign(2 * pi, self._turn_left)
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

    def _learn_drift(
        self, yaw: float, skid: float, bank: float, unsteadiness: float, dt: float
    ) -> None:
        """Let the plane drift with the wind, until it holds its course with the wings level."""
        self._quiet_s = self._quiet_s + dt if unsteadiness < radians(3) else 0.0
        if self._quiet_s > DRIFT_QUIET_S:
            change = DRIFT_GAIN * GRAVITY * bank * dt
            self._drift_east -= change * sin(yaw)
            self._drift_north += change * cos(yaw)

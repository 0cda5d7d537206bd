"""Blending the pilot's stick into the command, which would otherwise overwrite its effect."""

from __future__ import annotations

import math

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import GRAVITY, Controls, PlaneState, Protection
from samp_se_autopilot.geometry import Z_AXIS, ZERO, Vec3, clamp, is_finite

DEAD_ZONE = 0.08  # a pad's stick seldom rests at exactly zero
STICK_LOST_S = 2.5  # it is repeated every second
TAKE_S, GIVE_BACK_S, YIELD_S = 0.25, 1.0, 0.15
STICK_SMOOTHING_S = 0.12  # a key is all or nothing
FULL_STICK = Vec3(math.radians(40), math.radians(-25), math.radians(-10))  # as body rates
TOP_RATE = math.radians(44.9)
SLIP_GAIN = 1.5  # 1/s; low enough for a slow link
UPRIGHT = math.cos(math.radians(30))  # pulling back is a way out of being low
REACTION_S = 0.8  # to take the plane back above the floor, beside the time to turn it upright
RECOVERY_RATE = math.radians(24)  # what a command achieves while the stick is held against it


class Takeover:
    """The elevator takes pitch, and aileron or rudder take roll and yaw. The rest stays flown."""

    def __init__(self) -> None:
        self.protection = Protection.NONE  # that is holding the pilot off
        self._stick, self._smoothed = ZERO, ZERO
        self._heard_at = -math.inf
        self._pitch_share = self._turn_share = 0.0

    @property
    def is_active(self) -> bool:
        return bool(self._pitch_share or self._turn_share)

    def hear(self, controls: Controls, now: float) -> None:
        if not (controls.aileron or controls.elevator or controls.rudder):
            self._stick = ZERO
        elif is_finite(stick := Vec3(controls.aileron, controls.elevator, controls.rudder)):
            moved = Vec3(*(each if abs(each) > DEAD_ZONE else 0.0 for each in stick))
            self._stick, self._heard_at = moved.clamped(-1.0, 1.0), now

    def reset(self) -> None:
        self._smoothed, self.protection = ZERO, Protection.NONE
        self._pitch_share = self._turn_share = 0.0

    def blend(
        self, rates: Vec3, state: PlaneState, settings: AutopilotSettings, dt: float, now: float
    ) -> Vec3:
        """`rates` itself, unless the pilot has some of the plane."""
        stick = self._stick if now - self._heard_at < STICK_LOST_S else ZERO
        if stick == ZERO and not self.is_active:
            self._smoothed, self.protection = ZERO, Protection.NONE
            return rates
        up, velocity = state.attitude.unrotate(Z_AXIS), state.attitude.unrotate(state.velocity)
        raising = stick.y * up.z  # positive if the elevator lifts the nose from the ground
        is_low = stick != ZERO and _lowest_point(state, up, raising) < settings.floor
        is_slow = raising > 0 and _speed_left(state, up) < settings.min_speed
        self.protection = (
            Protection.LOW_SPEED if is_slow else Protection.FLOOR if is_low else Protection.NONE
        )
        is_denied = is_slow or (is_low and not (raising > 0 and up.z > UPRIGHT))
        self._pitch_share = _moved(self._pitch_share, bool(stick.y), is_denied, dt)
        self._turn_share = _moved(self._turn_share, bool(stick.x or stick.z), is_low, dt)
        self._smoothed += (stick - self._smoothed) * (dt / (dt + STICK_SMOOTHING_S))

        roll, pitch, yaw = self._smoothed.times(FULL_STICK)
        # A command also overwrites the tail's work, which is to keep the nose on the flight path.
        yaw += SLIP_GAIN * math.atan2(velocity.y, abs(velocity.x))
        yaw -= GRAVITY * up.y / max(velocity.length(), 20.0)
        shares = Vec3(self._turn_share, self._pitch_share, self._turn_share)
        blended = rates + (Vec3(roll, pitch, yaw) - rates).times(shares)
        return blended.limited(max(TOP_RATE, rates.length()))


def _moved(share: float, is_wanted: bool, is_denied: bool, dt: float) -> float:
    seconds = -YIELD_S if is_denied else TAKE_S if is_wanted else -GIVE_BACK_S
    return clamp(share + dt / seconds, 0.0, 1.0)


def _lowest_point(state: PlaneState, up: Vec3, raising: float) -> float:
    """How low the plane would get, at worst, if the autopilot took it back now."""
    seconds = REACTION_S + math.acos(clamp(up.z, -0.5, 1.0)) / RECOVERY_RATE
    unsupported = clamp(0.98 - up.z, 0.0, 0.7)  # the share of its weight, on average
    pushed = min(0.0, raising) * FULL_STICK.y * REACTION_S / 2 * state.velocity.length()
    drop = (pushed - state.velocity.z) * seconds + unsupported * GRAVITY * seconds * seconds / 2
    return state.position.z - max(0.0, drop)


def _speed_left(state: PlaneState, up: Vec3) -> float:
    """Likewise its speed, after a climb that no thrust pays for has been levelled."""
    seconds = REACTION_S + math.asin(clamp(up.x, 0.0, 1.0)) / TOP_RATE / 2
    return state.velocity.length() - GRAVITY * max(0.0, up.x) * seconds

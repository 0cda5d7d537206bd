"""San Andreas' flight model, one rendered frame at a time.

The interface is SI and REP 103. Inside `advance` the equations keep the game's own units
(metres, and steps of 1/50 s), in which the aircraft's figures are given.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import atan2, hypot, pow

from samp_se_autopilot.flight.state import CEILING, Controls
from samp_se_autopilot.geometry import ZERO, Quat, Triple, Vec3, as_vec3, clamp
from samp_se_autopilot.sim.aircraft import Aircraft

STEPS_PER_SECOND = 50.0
GRAVITY = 0.008  # m/step², which is 20 m/s²
TOP_SPEED = 1.5  # m/step
TOP_SPIN = 0.2  # rad/step
GEAR_TRAVEL_S = 1.0


@dataclass(slots=True)
class Plane:
    aircraft: Aircraft
    position: Vec3
    attitude: Quat
    velocity: Vec3  # world frame
    rates: Triple = ZERO  # body frame
    gear_extension: float = 0.0  # from 0, up, to 1, down

    @property
    def spin(self) -> Vec3:
        """The rates in the world frame, where the game keeps them. A turn leaves its axis be."""
        return self.attitude.rotate(self.rates)

    @spin.setter
    def spin(self, spin: Vec3) -> None:
        self.rates = self.attitude.unrotate(spin)

    def advance(self, seconds: float, controls: Controls, wind: Vec3 = ZERO) -> None:
        """Vectors are spelt out as floats: this is most of the cost of a headless flight."""
        craft, attitude, steps = self.aircraft, self.attitude, seconds * STEPS_PER_SECOND
        east, north, height = self.position
        if self.gear_extension != (0.0 if controls.gear_up else 1.0):
            travel = (-seconds if controls.gear_up else seconds) / GEAR_TRAVEL_S
            self.gear_extension = clamp(self.gear_extension + travel, 0.0, 1.0)

        # The nose, the left wing and the roof, in the world.
        x, y, z, w = attitude
        nx, ny, nz = 1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)
        lx, ly, lz = 2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + w * x)
        rx, ry, rz = 2.0 * (x * z + w * y), 2.0 * (y * z - w * x), 1.0 - 2.0 * (x * x + y * y)

        x, y, z = self.velocity
        z -= GRAVITY * steps * STEPS_PER_SECOND
        gear_drag = craft.gear_up_drag + (1.0 - craft.gear_up_drag) * self.gear_extension
        drag = craft.drag_mult / 2000.0 * gear_drag * hypot(x, y, z) / STEPS_PER_SECOND
        kept = (1.0 - drag) ** steps / STEPS_PER_SECOND
        forward = air_x = kept * (x * nx + y * ny + z * nz)
        left = air_y = kept * (x * lx + y * ly + z * lz)
        up = air_z = kept * (x * rx + y * ry + z * rz)
        if wind is not ZERO:
            (x, y, z), felt = wind, craft.wind_mult / STEPS_PER_SECOND
            air_x -= felt * (x * nx + y * ny + z * nz)
            air_y -= felt * (x * lx + y * ly + z * lz)
            air_z -= felt * (x * rx + y * ry + z * rz)
        forward += steps * _thrust(craft, air_x, controls.throttle, height)
        left -= steps * craft.side_slip * air_y * abs(air_y)

        # The wings' slight wish to be level, the tail's weathercocking, and the stick.
        (roll, pitch, yaw), kept = self.rates, 0.99 / STEPS_PER_SECOND  # per frame, not per step
        roll, pitch, yaw = kept * roll, kept * pitch, kept * yaw
        arm, lever = craft.tail_arm + craft.com_y, steps * craft.tail_arm
        tail_right, tail_up = arm * yaw - left, arm * pitch + up
        tilt = (1.0 - abs(nz)) * (1.0 - abs(rz)) * (-0.5 if lz < 0.0 else 0.5)
        roll += steps * craft.roll_stab * tilt
        pitch -= lever * craft.pitch_stab * tail_up * abs(tail_up)
        yaw -= lever * craft.yaw_stab * tail_right * abs(tail_right)
        if controls.aileron or controls.elevator or controls.rudder:
            roll += steps * craft.roll * air_x * controls.aileron
            pitch -= lever * craft.pitch * air_x * controls.elevator
            yaw += lever * craft.yaw * air_x * controls.rudder

        up += steps * self._lift(air_x, air_y, air_z, height)
        speed = hypot(forward, left, up)
        roll = _damped(roll, craft.turn_res_y, craft.speed_res_y, speed, steps)  # its y is our x
        pitch = _damped(pitch, craft.turn_res_x, craft.speed_res_x, speed, steps)
        yaw = _damped(yaw, craft.turn_res_z, craft.speed_res_z, speed, steps)

        spin = hypot(roll, pitch, yaw)
        scale = STEPS_PER_SECOND * (TOP_SPIN / spin if spin > TOP_SPIN else 1.0)
        roll, pitch, yaw = self.rates = roll * scale, pitch * scale, yaw * scale
        scale = STEPS_PER_SECOND * (TOP_SPEED / speed if speed > TOP_SPEED else 1.0)
        x = scale * (forward * nx + left * lx + up * rx)
        y = scale * (forward * ny + left * ly + up * ry)
        z = scale * (forward * nz + left * lz + up * rz)
        self.velocity = as_vec3((x, y, z))
        self.attitude = attitude.turned((roll * seconds, pitch * seconds, yaw * seconds))
        x, y, z = east + x * seconds, north + y * seconds, height + z * seconds
        if ahead := craft.com_y:  # it turns about its centre of mass, not about its origin
            mx, my, mz = self.attitude.forward()
            x, y, z = x + (nx - mx) * ahead, y + (ny - my) * ahead, z + (nz - mz) * ahead
        self.position = as_vec3((x, y, z))

    def _lift(self, forward: float, left: float, up: float, height: float) -> float:
        craft = self.aircraft
        attack = -atan2(up, hypot(forward, left))
        flaps = craft.gear_down_lift if self.gear_extension else 1.0
        lift = (craft.form_lift * flaps + craft.attack_lift * attack) * forward * forward
        if lift > GRAVITY and height > CEILING:
            return GRAVITY * max(0.0, 1.0 - (height - CEILING) / 50.0)
        return lift


def _thrust(craft: Aircraft, airspeed: float, throttle: float, height: float) -> float:
    if height > CEILING:
        throttle = max(-1.0, throttle - 0.04 * (height - CEILING))
    thrust = GRAVITY * craft.thrust * (1.0 + throttle) / 2.0
    if airspeed > 0.0 and craft.thrust_falloff < 1.0:
        excess = airspeed - craft.thrust_falloff
        left = 1.0 - 0.65 * excess * excess
        return thrust * left if left > 0.0 else 0.0
    return thrust


def _damped(rate: float, turn_res: float, speed_res: float, speed: float, steps: float) -> float:
    if speed_res:
        resisted = pow(turn_res, steps) / (1.0 + speed_res * rate * rate)
        kept = 1.0 + 2.0 * speed * (pow(resisted, steps) - 1.0)
    else:
        kept = pow(turn_res, 2.0 * speed * steps)
    return kept * rate

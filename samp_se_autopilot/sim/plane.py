"""San Andreas' flight model, one rendered frame at a time.

The interface is SI and REP 103. Inside `advance` the equations keep the game's own units
(metres, and steps of 1/50 s), in which the aircraft's figures are given.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import atan2, hypot, tan

from samp_se_autopilot.flight.state import CEILING, Controls
from samp_se_autopilot.geometry import X_AXIS, ZERO, Quat, Vec3, clamp
from samp_se_autopilot.sim.aircraft import Aircraft

STEPS_PER_SECOND = 50
GRAVITY = 0.008  # m/step², which is 20 m/s²
TOP_SPEED = 1.5  # m/step
TOP_SPIN = 0.2  # rad/step
GEAR_TRAVEL_S = 1.0


@dataclass
class Plane:
    aircraft: Aircraft
    position: Vec3
    attitude: Quat
    velocity: Vec3  # world frame
    spin: Vec3 = ZERO  # world frame
    gear_extension: float = 0.0  # from 0, up, to 1, down

    def advance(self, seconds: float, controls: Controls, wind: Vec3 = ZERO) -> None:
        """Vectors are spelt out as floats: this is most of the cost of a headless flight."""
        craft, attitude, steps = self.aircraft, self.attitude, seconds * STEPS_PER_SECOND
        if self.gear_extension != (not controls.gear_up):
            travel = (-seconds if controls.gear_up else seconds) / GEAR_TRAVEL_S
            self.gear_extension = clamp(self.gear_extension + travel, 0.0, 1.0)

        # The nose, the left wing and the roof, in the world.
        x, y, z, w = attitude
        nx, ny, nz = 1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)
        lx, ly, lz = 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)
        rx, ry, rz = 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)

        x, y, z = self.velocity
        z -= GRAVITY * steps * STEPS_PER_SECOND
        gear_drag = craft.gear_up_drag + (1 - craft.gear_up_drag) * self.gear_extension
        drag = craft.drag_mult / 2000 * gear_drag * hypot(x, y, z) / STEPS_PER_SECOND
        kept = (1 - drag) ** steps / STEPS_PER_SECOND
        forward = air_x = kept * (x * nx + y * ny + z * nz)
        left = air_y = kept * (x * lx + y * ly + z * lz)
        up = air_z = kept * (x * rx + y * ry + z * rz)
        if wind is not ZERO:
            felt = attitude.unrotate(wind) * (craft.wind_mult / STEPS_PER_SECOND)
            air_x, air_y, air_z = forward - felt.x, left - felt.y, up - felt.z
        forward += steps * self._thrust(air_x, controls.throttle)
        left -= steps * craft.side_slip * air_y * abs(air_y)

        # The stick, the tail's weathercocking, and the wings' slight wish to be level.
        (x, y, z), kept = self.spin, 0.99 / STEPS_PER_SECOND  # per frame, not per step
        roll = kept * (x * nx + y * ny + z * nz)
        pitch = kept * (x * lx + y * ly + z * lz)
        yaw = kept * (x * rx + y * ry + z * rz)
        arm, lever = craft.tail_arm + craft.com_y, steps * craft.tail_arm
        tail_right, tail_up = arm * yaw - left, arm * pitch + up
        tilt = (1 - abs(nz)) * (1 - abs(rz)) * (-0.5 if lz < 0 else 0.5)
        roll += steps * (craft.roll * air_x * controls.aileron + craft.roll_stab * tilt)
        pitch -= lever * craft.pitch * air_x * controls.elevator
        pitch -= lever * craft.pitch_stab * tail_up * abs(tail_up)
        yaw += lever * craft.yaw * air_x * controls.rudder
        yaw -= lever * craft.yaw_stab * tail_right * abs(tail_right)

        up += steps * self._lift(air_x, air_y, air_z)
        speed = hypot(forward, left, up)
        roll = _damped(roll, craft.turn_res_y, craft.speed_res_y, speed, steps)  # its y is our x
        pitch = _damped(pitch, craft.turn_res_x, craft.speed_res_x, speed, steps)
        yaw = _damped(yaw, craft.turn_res_z, craft.speed_res_z, speed, steps)

        spin = hypot(roll, pitch, yaw)
        scale = STEPS_PER_SECOND * (TOP_SPIN / spin if spin > TOP_SPIN else 1.0)
        roll, pitch, yaw = roll * scale, pitch * scale, yaw * scale
        self.spin = Vec3(
            roll * nx + pitch * lx + yaw * rx,
            roll * ny + pitch * ly + yaw * ry,
            roll * nz + pitch * lz + yaw * rz,
        )
        scale = STEPS_PER_SECOND * (TOP_SPEED / speed if speed > TOP_SPEED else 1.0)
        x = scale * (forward * nx + left * lx + up * rx)
        y = scale * (forward * ny + left * ly + up * ry)
        z = scale * (forward * nz + left * lz + up * rz)
        east, north, height = self.position
        self.velocity = Vec3(x, y, z)
        self.position = Vec3(east + x * seconds, north + y * seconds, height + z * seconds)
        self.attitude = _turned(attitude, roll * seconds, pitch * seconds, yaw * seconds)
        if craft.com_y:  # it turns about its centre of mass, not about its origin
            self.position += (Vec3(nx, ny, nz) - self.attitude.rotate(X_AXIS)) * craft.com_y

    def _thrust(self, airspeed: float, throttle: float) -> float:
        craft, above_ceiling = self.aircraft, self.position.z - CEILING
        if above_ceiling > 0:
            throttle = max(-1.0, throttle - 0.04 * above_ceiling)
        thrust = GRAVITY * craft.thrust * (1 + throttle) / 2
        if airspeed > 0 and craft.thrust_falloff < 1:
            thrust *= max(0.0, 1 - 0.65 * (airspeed - craft.thrust_falloff) ** 2)
        return thrust

    def _lift(self, forward: float, left: float, up: float) -> float:
        craft = self.aircraft
        attack = -atan2(up, hypot(forward, left))
        flaps = craft.gear_down_lift if self.gear_extension else 1.0
        lift = (craft.form_lift * flaps + craft.attack_lift * attack) * forward * forward
        if lift > GRAVITY and self.position.z > CEILING:
            return GRAVITY * max(0.0, 1 - (self.position.z - CEILING) / 50)
        return lift


def _turned(attitude: Quat, roll: float, pitch: float, yaw: float) -> Quat:
    """`Quat.turned`, without the tuples in between."""
    angle = hypot(roll, pitch, yaw)
    scale = tan(angle / 2) / angle if angle else 0.5
    a, b, c = roll * scale, pitch * scale, yaw * scale
    x, y, z, w = attitude
    x, y, z, w = (
        x + w * a + y * c - z * b,
        y + w * b + z * a - x * c,
        z + w * c + x * b - y * a,
        w - x * a - y * b - z * c,
    )
    length = hypot(x, y, z, w)
    return Quat(x / length, y / length, z / length, w / length)


def _damped(rate: float, turn_res: float, speed_res: float, speed: float, steps: float) -> float:
    if speed_res:
        kept = 1 + 2 * speed * ((turn_res**steps / (1 + speed_res * rate * rate)) ** steps - 1)
    else:
        kept = turn_res ** (2 * speed * steps)
    return float(kept * rate)

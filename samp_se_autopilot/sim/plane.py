"""San Andreas' flight model, one rendered frame at a time.

The interface is SI and REP 103. Inside `advance` the equations keep the game's own units
(metres, and steps of 1/50 s), in which the aircraft's figures are given.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from samp_se_autopilot.flight.state import Controls
from samp_se_autopilot.geometry import Z_AXIS, ZERO, Quat, Vec3, clamp
from samp_se_autopilot.sim.aircraft import Aircraft

STEPS_PER_SECOND = 50
GRAVITY = 0.008  # m/step², which is 20 m/s²
TOP_SPEED = 1.5  # m/step
TOP_SPIN = 0.2  # rad/step
CEILING = 800.0  # m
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
        craft, attitude = self.aircraft, self.attitude
        steps = seconds * STEPS_PER_SECOND
        travel = (-seconds if controls.gear_up else seconds) / GEAR_TRAVEL_S
        self.gear_extension = clamp(self.gear_extension + travel, 0.0, 1.0)

        east, north, up = self.velocity
        velocity = Vec3(east, north, up - GRAVITY * steps * STEPS_PER_SECOND) / STEPS_PER_SECOND
        gear_drag = craft.gear_up_drag + (1 - craft.gear_up_drag) * self.gear_extension
        velocity *= (1 - craft.drag_mult / 2000 * gear_drag * velocity.length()) ** steps
        velocity = attitude.unrotate(velocity)
        spin = attitude.unrotate(self.spin) * (0.99 / STEPS_PER_SECOND)  # per frame, not per step

        air = velocity
        if wind is not ZERO:
            air -= attitude.unrotate(wind) * (craft.wind_mult / STEPS_PER_SECOND)
        velocity = self._pushed(velocity, air, controls.throttle, steps)
        spin = self._turned(spin, velocity, air.x, controls, steps)
        velocity = self._lifted(velocity, air, steps)
        spin = self._damped(spin, velocity.length(), steps).limited(TOP_SPIN)

        self.velocity = attitude.rotate(velocity.limited(TOP_SPEED)) * STEPS_PER_SECOND
        self.spin = attitude.rotate(spin) * STEPS_PER_SECOND
        self.position += self.velocity * seconds
        self.attitude = attitude.turned(spin * steps)
        if craft.com_y:  # it turns about its centre of mass, not about its origin
            centre = Vec3(craft.com_y, 0.0, 0.0)
            self.position += attitude.rotate(centre) - self.attitude.rotate(centre)

    def _pushed(self, velocity: Vec3, air: Vec3, throttle: float, steps: float) -> Vec3:
        """Thrust, which fades above the ceiling, and the side force against a skid."""
        craft = self.aircraft
        throttle = max(-1.0, throttle - 0.04 * max(0.0, self.position.z - CEILING))
        thrust = GRAVITY * craft.thrust * (1 + throttle) / 2
        if air.x > 0 and craft.thrust_falloff < 1:
            thrust *= max(0.0, 1 - 0.65 * (air.x - craft.thrust_falloff) ** 2)
        side_force = -craft.side_slip * air.y * abs(air.y)
        return Vec3(velocity.x + steps * thrust, velocity.y + steps * side_force, velocity.z)

    def _turned(
        self, spin: Vec3, velocity: Vec3, airspeed: float, controls: Controls, steps: float
    ) -> Vec3:
        """The stick, the tail's weathercocking, and the wings' slight wish to be level."""
        craft = self.aircraft
        arm = craft.tail_arm + craft.com_y
        tail_right = arm * spin.z - velocity.y
        tail_up = arm * spin.y + velocity.z
        nose_height, left_height, roof_height = self.attitude.unrotate(Z_AXIS)
        tilt = (1 - abs(nose_height)) * (1 - abs(roof_height)) * (-1 if left_height < 0 else 1)

        roll = craft.roll * airspeed * controls.aileron + craft.roll_stab * tilt / 2
        pull = craft.pitch * airspeed * controls.elevator + craft.pitch_stab * tail_up * abs(
            tail_up
        )
        yaw = craft.yaw * airspeed * controls.rudder - craft.yaw_stab * tail_right * abs(tail_right)
        lever = steps * craft.tail_arm
        return Vec3(spin.x + steps * roll, spin.y - lever * pull, spin.z + lever * yaw)

    def _lifted(self, velocity: Vec3, air: Vec3, steps: float) -> Vec3:
        craft = self.aircraft
        attack = -math.atan2(air.z, math.hypot(air.x, air.y))
        flaps = craft.gear_down_lift if self.gear_extension else 1.0
        lift = (craft.form_lift * flaps + craft.attack_lift * attack) * air.x**2
        if self.position.z > CEILING and lift > GRAVITY:
            lift = GRAVITY * max(0.0, 1 - (self.position.z - CEILING) / 50)
        return Vec3(velocity.x, velocity.y, velocity.z + steps * lift)

    def _damped(self, spin: Vec3, speed: float, steps: float) -> Vec3:
        def damp(rate: float, turn_res: float, speed_res: float) -> float:
            if not speed_res:
                return rate * math.pow(turn_res, 2 * speed * steps)
            kept = math.pow(math.pow(turn_res, steps) / (1 + speed_res * rate * rate), steps)
            return rate * (1 + 2 * speed * (kept - 1))

        craft = self.aircraft
        return Vec3(  # the game's y axis is our x
            damp(spin.x, craft.turn_res_y, craft.speed_res_y),
            damp(spin.y, craft.turn_res_x, craft.speed_res_x),
            damp(spin.z, craft.turn_res_z, craft.speed_res_z),
        )

"""The capture-window law of Southclaws' samp-aviation.

Each error becomes a *progress*: ±1 outside its window, and falling linearly to zero inside
it. Altitude progress sets a target pitch, whose progress sets a pitch rate. Heading does
the same through roll.
"""

from __future__ import annotations

from math import atan2, degrees, radians

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import Internals, PlaneState, Steering, Target
from samp_se_autopilot.geometry import Vec3, clamp, wrap_angle

TRIMS_DEG = {
    "andromada": 2.7,
    "at-400": 2.7,
    "beagle": 2.1,
    "cropduster": 4.7,
    "dodo": 3.35,
    "hydra": 1.5,
    "nevada": 2.0,
    "rustler": 3.4,
    "shamal": 1.55,
    "skimmer": 3.45,
    "stuntplane": 1.5,
}


def progress(error: float, window: float) -> float:
    return clamp(error / window, -1.0, 1.0)


class ClassicAutopilot:
    def step(
        self, state: PlaneState, target: Target, settings: AutopilotSettings, dt: float
    ) -> Steering:
        law = settings.classic
        trim_deg = TRIMS_DEG.get(state.aircraft, 0.0) if law.trim_deg == "auto" else law.trim_deg
        roll, nose_down, yaw = state.attitude.euler()
        if target.is_track:
            yaw = atan2(state.velocity.y, state.velocity.x)

        altitude_progress = progress(target.altitude - state.position.z, law.altitude_window)
        # The original has no vertical speed: these two are zero and a right angle in its modes.
        slope_deg = degrees(atan2(target.climb_rate, state.velocity.length()))
        steepest_deg = degrees(atan2(target.vertical_speed, state.velocity.length()))
        climb_deg = law.max_pitch_deg * altitude_progress + slope_deg
        steepest_deg = min(steepest_deg, law.max_pitch_deg)
        target_nose_up = radians(clamp(climb_deg, -steepest_deg, steepest_deg) - trim_deg)
        pitch_progress = progress(target_nose_up + nose_down, radians(law.pitch_window_deg))

        heading_offset = wrap_angle(yaw - target.yaw)  # positive when the target is to the right
        turning = target.turn_rate / radians(law.yaw_rate_deg) if law.yaw_rate_deg else 0.0
        window = radians(law.heading_window_deg)
        heading_progress = progress(heading_offset - turning * window, window)
        target_roll = radians(law.max_roll_deg * heading_progress)
        roll_progress = progress(wrap_angle(target_roll - roll), radians(law.roll_window_deg))

        pull_deg = law.pitch_rate_deg * pitch_progress + law.back_pressure_deg * abs(roll_progress)
        rates = Vec3(
            radians(law.roll_rate_deg * roll_progress),
            -radians(pull_deg),
            -radians(law.yaw_rate_deg * heading_progress),
        )
        internals = Internals(
            altitude_progress,
            -target_nose_up,
            pitch_progress,
            heading_offset,
            heading_progress,
            target_roll,
            roll_progress,
        )
        return Steering(rates, internals)

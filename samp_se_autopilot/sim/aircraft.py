"""The eleven planes' figures, named and scaled as in the game's handling.cfg."""

from __future__ import annotations

import csv
import functools
from dataclasses import dataclass, fields
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Aircraft:
    """In the game's units: metres and steps of 1/50 s; x right, y forward, z up."""

    drag_mult: float
    com_y: float
    thrust: float
    thrust_falloff: float
    yaw: float
    yaw_stab: float
    side_slip: float
    roll: float
    roll_stab: float
    pitch: float
    pitch_stab: float
    form_lift: float
    attack_lift: float
    gear_up_drag: float
    gear_down_lift: float
    wind_mult: float
    turn_res_x: float
    turn_res_y: float
    turn_res_z: float
    speed_res_x: float
    speed_res_y: float
    speed_res_z: float
    tail_arm: float  # an estimate: half the model's length


@functools.cache
def fleet() -> dict[str, Aircraft]:
    rows = csv.DictReader(Path(__file__).with_suffix(".csv").read_text("ascii").splitlines())
    keys = [field.name for field in fields(Aircraft)]
    return {row["name"]: Aircraft(*(float(row[key]) for key in keys)) for row in rows}

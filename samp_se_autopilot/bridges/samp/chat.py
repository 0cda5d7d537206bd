"""What a pilot's chat command means: a change to a parameter of one of their nodes."""

from __future__ import annotations

import re
from typing import NamedTuple

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.settings import InputError, Scalar, definitions, parse
from samp_se_autopilot.wind.turbulence import TurbulenceSettings, strength_from_word

FOOT_M = 0.3048
USAGE = {
    "alt": "/alt 300, /alt 1000 ft or /alt hold",
    "hdg": "/hdg 90 or /hdg hold",
    "turb": "/turb off, /turb on or /turb 2",
}


class Change(NamedTuple):
    node: str
    parameter: str
    value: Scalar
    confirmation: str


def interpret(verb: str, argument: str, engaged: bool) -> Change:
    """Raises `InputError`, in words for the pilot."""
    text = argument.strip().lower()
    if verb == "ap":
        engage = parse(bool, text, "/ap") if text else not engaged
        return Change("autopilot", "engaged", engage, f"Autopilot {'on' if engage else 'off'}")
    if not text:
        raise InputError(f"type {USAGE[verb]}")
    if verb == "turb":
        strength = definitions(TurbulenceSettings)["strength"]
        value = strength.parse(strength_from_word(text), "turbulence")
        return Change("turbulence", strength.name, value, f"Turbulence {value:g}")
    if verb == "hdg":
        return _target("target_heading_deg", "heading", re.sub(r"deg(rees)?$|\xb0$", "", text), "")
    if feet := re.fullmatch(r"(.*?)(ft|feet|foot|')", text):
        metres = parse(float, feet[1], "the altitude") * FOOT_M
        return _target("target_altitude", "altitude", f"{metres:.10g}", " m")
    return _target("target_altitude", "altitude", re.sub(r"m(et(re|er)s?)?$", "", text), " m")


def _target(parameter: str, name: str, text: str, unit: str) -> Change:
    value = definitions(AutopilotSettings)[parameter].parse(text, f"the {name}")
    shown = value if value == "hold" else f"{value:g}{unit}"
    return Change("autopilot", parameter, value, f"Target {name}: {shown}")

"""What a pilot's chat command means: a change to the parameters of one of their nodes."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import VerticalMode
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.settings import InputError, Scalar, definitions, parse
from samp_se_autopilot.wind.settings import TurbulenceSettings, strength_from_word

FOOT_M = 0.3048
USAGE = {
    "alt": "/alt 300, /alt 1000 ft or /alt hold",
    "vs": "/vs 5, /vs -500 fpm or /vs off",
    "hdg": "/hdg 90 or /hdg hold",
    "trk": "/trk 90 or /trk hold",
    "route": "/route NAME, /route X Y Z; X Y Z or /route off",
    "floor": "/floor 100, /floor 300 ft or /floor off",
    "turb": "/turb off, /turb light, /turb moderate, /turb severe or /turb 2",
    "gust": "/gust 8 or /gust off",
    "law": "/law predictive or /law classic",
}

# What may follow a number, and what that is in SI units.
_LENGTHS = {r"ft|feet|foot|'": FOOT_M, r"m(et(re|er)s?)?": 1.0}
_SPEEDS = {r"fpm|ft/min": FOOT_M / 60, r"kts?|knots?": 1852 / 3600, r"m/s|mps": 1.0}
_ANGLES = {r"deg(rees)?|\xb0": 1.0}

_STRAIGHT_AND_LEVEL: dict[str, Scalar] = {
    "lateral_mode": "heading",
    "target_heading_deg": "hold",
    "vertical_mode": "auto",
    "target_altitude": "hold",
}


class Change(NamedTuple):
    node: str
    parameters: dict[str, Scalar]
    confirmation: str


def interpret(verb: str, argument: str, status: FlightStatus | None) -> Change:
    """`status` is the pilot's autopilot's. Raises `InputError`, in words for the pilot."""
    text = argument.strip().lower()
    if not text and verb in USAGE:
        raise InputError(f"type {USAGE[verb]}")
    return _VERBS[verb](text, status)


def _engage(text: str, status: FlightStatus | None) -> Change:
    engage = parse(bool, text, "/ap") if text else not status or status.mode == Mode.DISENGAGED
    return Change("autopilot", {"engaged": engage}, f"Autopilot {'on' if engage else 'off'}")


def _altitude(text: str, status: FlightStatus | None) -> Change:
    """It takes the altitude from a route or an approach, and keeps a vertical speed."""
    value = _read(AutopilotSettings, "target_altitude", "the altitude", text, _LENGTHS)
    parameters: dict[str, Scalar] = {"target_altitude": value}
    if value == "hold" or not status or status.vertical_mode != VerticalMode.VERTICAL_SPEED:
        parameters["vertical_mode"] = "altitude" if status and status.path else "auto"
    return Change("autopilot", parameters, f"Target altitude: {_shown(value, ' m')}")


def _vertical_speed(text: str, status: FlightStatus | None) -> Change:
    if text == "off":
        return Change("autopilot", {"vertical_mode": "auto"}, "Vertical speed off")
    value = _read(AutopilotSettings, "vertical_speed", "the vertical speed", text, _SPEEDS)
    parameters = {"vertical_mode": "vertical_speed", "vertical_speed": value}
    return Change("autopilot", parameters, f"Vertical speed: {value:.3g} m/s")


def _direction(mode: str, text: str) -> Change:
    value = _read(AutopilotSettings, "target_heading_deg", f"the {mode}", text, _ANGLES)
    parameters = {"lateral_mode": mode, "target_heading_deg": value}
    return Change("autopilot", parameters, f"Target {mode}: {_shown(value, '')}")


def _path(mode: str, parameter: str, text: str, status: FlightStatus | None) -> Change:
    if text == "off":
        if not (status and status.path):
            raise InputError("no route or approach is being flown")
        return Change("autopilot", _STRAIGHT_AND_LEVEL, f"{mode.title()} off")
    parameters: dict[str, Scalar] = {"lateral_mode": mode, "vertical_mode": "auto"}
    if text not in ("", "on"):
        parameters[parameter] = text
    return Change("autopilot", parameters, f"{mode.title()}: {text or 'on'}")


def _floor(text: str, _: FlightStatus | None) -> Change:
    value = _read(AutopilotSettings, "floor", "the floor", "0" if text == "off" else text, _LENGTHS)
    return Change("autopilot", {"floor": value}, f"Floor: {value:g} m")


def _turbulence(text: str, _: FlightStatus | None) -> Change:
    value = _read(TurbulenceSettings, "strength", "turbulence", strength_from_word(text), {})
    return Change("turbulence", {"strength": value}, f"Turbulence {_shown(value, '')}")


def _gusts(text: str, _: FlightStatus | None) -> Change:
    speed = "0" if text == "off" else text
    value = _read(TurbulenceSettings, "gust_speed", "the gusts' speed", speed, _SPEEDS)
    return Change("turbulence", {"gust_speed": value}, f"Gusts: {value:.3g} m/s")


def _read(kind: type, parameter: str, name: str, text: str, units: dict[str, float]) -> Any:
    for pattern, size in units.items():
        if marked := re.fullmatch(f"(.*?)(?:{pattern})", text):
            text = f"{parse(float, marked[1], name) * size:.10g}"
            break
    return definitions(kind)[parameter].parse(text, name)


def _shown(value: float | str, unit: str) -> str:
    return value if isinstance(value, str) else f"{value:g}{unit}"


_VERBS: dict[str, Callable[[str, FlightStatus | None], Change]] = {
    "ap": _engage,
    "alt": _altitude,
    "vs": _vertical_speed,
    "hdg": lambda text, _: _direction("heading", text),
    "trk": lambda text, _: _direction("track", text),
    "route": lambda text, status: _path("route", "route", text, status),
    "ils": lambda text, status: _path("approach", "runway", text, status),
    "floor": _floor,
    "turb": _turbulence,
    "gust": _gusts,
    "law": lambda text, _: Change("autopilot", {"controller": text}, f"Controller: {text}"),
}

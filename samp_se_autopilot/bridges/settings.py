"""The parameters of the two bridge nodes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from samp_se_autopilot.docking.state import MAX_COMMAND_DELAY
from samp_se_autopilot.settings import InputError, setting


def _port(default: int) -> Any:
    return setting(default, "The TCP port to listen on", low=1, high=65535, read_only=True)


@dataclass(frozen=True)
class BridgeSettings:
    host: str = setting("127.0.0.1", "The IPv4 address to listen on", read_only=True)
    secret_file: str = setting(
        "", "Made if it is missing; empty is in the user's config folder", read_only=True
    )
    world_frame: str = setting("map", "Frame id of the world", read_only=True)

    def __post_init__(self) -> None:
        if not self.host.strip():  # which a socket would take to mean every address
            raise InputError("host must not be empty")


@dataclass(frozen=True)
class SampBridgeSettings(BridgeSettings):
    port: int = _port(7790)


@dataclass(frozen=True)
class SpaceEngineersBridgeSettings(BridgeSettings):
    port: int = _port(7791)
    command_delay: int = setting(
        3,
        "Ticks from a state to its command; raise it on a slow link",
        low=1,
        high=MAX_COMMAND_DELAY,
    )

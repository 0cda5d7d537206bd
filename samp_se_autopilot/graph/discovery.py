"""Who can see a graph's nodes."""

from __future__ import annotations

import os
from importlib import metadata

from samp_se_autopilot.paths import config_folder

KILTED_RCLPY = 9  # from which Fast DDS has a new name for its file of profiles


def discovery_environment(reach: str = "localhost", steers_a_game: bool = False) -> dict[str, str]:
    environment = {"ROS_AUTOMATIC_DISCOVERY_RANGE": reach.upper()}
    profiles = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"
    if steers_a_game and reach == "localhost" and os.environ.keys().isdisjoint(profiles):
        is_newer = int(metadata.version("rclpy").partition(".")[0]) >= KILTED_RCLPY
        environment[profiles[is_newer]] = str(config_folder() / "this_host_only.xml")
    return environment

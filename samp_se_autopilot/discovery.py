"""Who can see our nodes, and how messages reach them."""

from __future__ import annotations

import os
from importlib import metadata

from samp_se_autopilot.paths import config_folder

KILTED_RCLPY = 9  # from which Fast DDS has a new name for its file of profiles


def discovery_environment(reach: str = "localhost", steers_a_game: bool = False) -> dict[str, str]:
    profile = profile_environment(this_host_only=steers_a_game and reach == "localhost")
    return {"ROS_AUTOMATIC_DISCOVERY_RANGE": reach.upper(), **profile}


def profile_environment(this_host_only: bool = False) -> dict[str, str]:
    """Our Fast DDS profile, unless one is named already."""
    names = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"
    if not os.environ.keys().isdisjoint(names):
        return {}
    is_newer = int(metadata.version("rclpy").partition(".")[0]) >= KILTED_RCLPY
    file = "this_host_only.xml" if this_host_only else "over_udp.xml"
    return {names[is_newer]: str(config_folder() / file)}

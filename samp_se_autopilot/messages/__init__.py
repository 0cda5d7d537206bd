"""Conversions between our types and ROS messages, in `…_to_ros` and `…_from_ros` pairs."""

import ctypes

from samp_se_autopilot.paths import PACKAGE, install_prefix

# ROS opens these by bare name, and nothing puts a venv on a sourced ROS's library path.
for _library in (install_prefix() / "lib").glob(f"lib{PACKAGE}__rosidl_*.so"):
    ctypes.CDLL(str(_library))

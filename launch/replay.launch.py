"""Play a bag into RViz, or its inputs into a controller. `--show-args` lists the arguments."""

from launch import LaunchDescription

from samp_se_autopilot.graph.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description("replay")

"""Stand-ins for the two games: physics, link delay, scenarios and scores."""

START_NS = 1_000_000_000
"""When a simulation's own clock starts. ROS takes a stamp of zero for no stamp at all."""

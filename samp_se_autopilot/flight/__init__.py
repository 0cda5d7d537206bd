"""Flight control. Nothing here knows ROS, a clock, a socket or a game's axes."""

"""Moving air. Nothing here knows ROS, a clock or a vehicle."""

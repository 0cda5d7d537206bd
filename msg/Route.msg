# The way to a saved location, when it is asked for by one of its names.
string name
Waypoint[] waypoints  # in the order flown on the way in

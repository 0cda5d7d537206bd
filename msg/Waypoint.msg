# A point of a route, in the dock's own frame: at its face, with x pointing out of it.
geometry_msgs/Point position          # m, of the face of the ship's connector
bool has_orientation                  # if not, the ship is in its docking attitude there
geometry_msgs/Quaternion orientation  # of the ship's body
float64 speed                         # m/s: the limit from here to the next; 0 is none

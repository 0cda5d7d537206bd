# A connector that a ship can dock at.
string id                               # stays the same for as long as the block exists
string name                             # as players know it; may be empty
geometry_msgs/Pose pose                 # m, world frame: the centre of the face, with x pointing out
geometry_msgs/Vector3 velocity          # m/s, world frame, of the face
geometry_msgs/Vector3 angular_velocity  # rad/s, world frame
Box hull                                # of what it is mounted on, in the frame of `pose`

# How to come to it, in the frame of `pose`. Only simulators say; a saved location has its own.
bool has_ship_orientation
geometry_msgs/Quaternion ship_orientation
Waypoint[] route                        # in the order flown on the way in; at most 100

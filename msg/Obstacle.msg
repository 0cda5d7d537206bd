# Something that a ship must keep clear of.
Box box                         # world frame
geometry_msgs/Vector3 velocity  # m/s, world frame

# A saved place to dock.
string[] names
string connector_id                        # the ship's connector
string dock_id
geometry_msgs/Pose dock_pose               # m, world frame, when it was saved; x points out of the face
geometry_msgs/Quaternion ship_orientation  # the recorded heading: as it was docked, in the dock's frame
Route[] routes                             # of those names that have one

# The extent of a grid.
geometry_msgs/Pose pose     # m: its centre and axes
geometry_msgs/Vector3 size  # m, along those axes; zero if it is not known

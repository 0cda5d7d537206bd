# All that the autopilot has been told, for a replay. Sent when it changes, and once a second.
std_msgs/Header header                 # it holds for the states after the one with this stamp
diagnostic_msgs/KeyValue[] parameters  # all of them, each as one would type it
geometry_msgs/Point[] route            # m, world frame: the one that the parameters name, if any
Runway runway                          # the one that they name

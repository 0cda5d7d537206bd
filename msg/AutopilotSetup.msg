# All that the autopilot has been told, for a replay. Sent when it changes, and once a second.
std_msgs/Header header                 # it holds for the states after the one with this stamp
diagnostic_msgs/KeyValue[] parameters  # all of them, each as one would type it
geometry_msgs/Point[] route            # m, world frame: the one that the parameters name, if any
Runway runway                          # the one that they name

# How far it has got, for a replay that begins part way through.
float64 held_altitude  # m, world z, while target_altitude is hold; otherwise NaN
float64 held_yaw       # rad, anticlockwise from east, while target_heading_deg is hold; likewise
uint16 passed          # how many of the route's waypoints are behind the plane

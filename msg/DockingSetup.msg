# All that the planner has been told, for a replay. Sent when it changes, and once a second.
std_msgs/Header header                 # it holds for the states after the one with this stamp
diagnostic_msgs/KeyValue[] parameters  # all of them, each as one would type it

uint32 goal          # counts from 1; 0 while there is none, and the rest is then blank
bool undocking
string name          # being flown to or from
string connector_id  # the ship's
DockConnector dock   # as last known, with the heading and the route in the order that they are flown
uint32 passed        # how many of that route's waypoints are behind the ship

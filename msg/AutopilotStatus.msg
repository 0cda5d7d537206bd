# Sent when it changes, and once a second. The stamp is that of the newest state.
uint8 DISENGAGED=0  # the pilot has the plane
uint8 WAITING=1     # engaged, but sending no commands
uint8 FLYING=2

std_msgs/Header header
uint8 mode
string reason               # why it is waiting, or what last went wrong; empty if nothing did
string controller
float64 target_altitude     # m, world z; NaN when there is no target
float64 target_heading_deg  # compass: 0 is north and 90 east; NaN when there is no target
bool gta_headings           # whether the user types, and expects to see, the game's anticlockwise angles

# Sent when it changes, and once a second. The stamp is that of the newest state.
uint8 DISENGAGED=0  # the pilot has the plane
uint8 WAITING=1     # engaged, but sending no commands
uint8 FLYING=2

uint8 VERTICAL_ALTITUDE=0
uint8 VERTICAL_VERTICAL_SPEED=1
uint8 VERTICAL_ROUTE=2
uint8 VERTICAL_GLIDE_SLOPE=3

uint8 LATERAL_HEADING=0
uint8 LATERAL_TRACK=1
uint8 LATERAL_ROUTE=2
uint8 LATERAL_CIRCLE=3    # round the route's last waypoint
uint8 LATERAL_APPROACH=4
uint8 LATERAL_DOWNWIND=5  # making room for an approach

uint8 PROTECTION_NONE=0
uint8 PROTECTION_LOW_SPEED=1
uint8 PROTECTION_FLOOR=2
uint8 PROTECTION_CEILING=3

std_msgs/Header header
uint8 mode
string reason               # why it is waiting or has disengaged, or what last went wrong
string controller
float64 target_altitude     # m, world z, where the climb or descent ends; NaN when there is no target
float64 target_heading_deg  # of the nose, track, leg or runway. Compass: 90 is east; NaN when there is none
bool gta_headings           # whether the user types, and expects to see, the game's anticlockwise angles
uint8 vertical_mode
uint8 lateral_mode
float64 vertical_speed      # m/s, as set; 0 in the other vertical modes
string path                 # the route or the runway, as set; empty in the other lateral modes
uint16 waypoint             # the one being flown to, counted from 1; 0 off a route
uint8 protection            # the one that is overriding the target or the pilot
bool takeover               # whether the pilot's stick has some of the plane

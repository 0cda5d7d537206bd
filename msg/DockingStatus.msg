# Sent when the phase changes, ten times a second during a goal, and otherwise once a second.
uint8 IDLE=0
uint8 ALIGNMENT=1    # hovering, and turning the connector towards the dock
uint8 CORRECTION=2   # getting out from behind the dock's face
uint8 WAYPOINT=3     # flying to the approach point
uint8 LANDING=4      # coming down the dock's axis
uint8 BACKING_OUT=5  # to the approach point: undocking, or after a failure

std_msgs/Header header        # the stamp of the newest state, and the world frame
uint8 phase
bool ready                    # whether the ship's state is fresh
bool docked
string controller
string reason                 # what last went wrong; empty if nothing did
string target                 # the name being flown to or from
float64 elapsed               # s, since the goal began
float64 distance              # m, between the two faces
float64 speed                 # m/s, relative to the dock
uint32 retries                # of this goal
bool on_plan                  # whether a plan is being tracked, or else the feedback law flies
uint32 late_plans             # of this goal: they came after the tick at which they were due
geometry_msgs/Point waypoint  # m, world frame: where the connector is being taken

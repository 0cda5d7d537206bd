# How a goal ended.
uint8 UNKNOWN=0               # the default, so that a blank result never reads as success
uint8 SUCCEEDED=1
uint8 CANCELED=2
uint8 PREEMPTED=3             # a new goal took over
uint8 INVALID_GOAL=4
uint8 UNKNOWN_LOCATION=5
uint8 LOCATIONS_UNREADABLE=6  # the file of saved locations is damaged
uint8 NO_STATE=7              # the ship's state is missing, stale or not finite
uint8 INCAPABLE=8             # the ship could not hold still at the dock
uint8 DOCKED_ELSEWHERE=9
uint8 TIMED_OUT=10            # a phase took too long
uint8 NO_LOCK=11              # the connector would not lock, or unlock
uint8 CONTROLLER_FAILED=12
uint8 TARGET_LOST=13          # the ship's connector, or the dock to leave, is not reported
uint8 SHUTDOWN=14             # the planner was stopped
uint8 PILOT_TOOK_OVER=15      # the pilot moved the controls, or said stop
uint8 BLOCKED=16              # an obstacle leaves no way to the dock

uint8 code
string message  # the cause, in plain words

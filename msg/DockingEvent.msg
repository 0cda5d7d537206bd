# A goal has begun, is being tried again, or has ended.
uint8 UNKNOWN=0
uint8 STARTED=1   # to dock
uint8 DOCKED=2
uint8 UNDOCKING=3
uint8 UNDOCKED=4
uint8 RETRYING=5  # the ship backs out, and will try again
uint8 FAILED=6    # refusals too
uint8 STOPPED=7   # canceled, or a new goal or the pilot took over

std_msgs/Header header  # the stamp of the newest state
uint8 kind
string target           # the name being flown to or from
Outcome outcome         # the cause; blank for a beginning

# The law's working for one state, whose stamp it has. NaN marks a value that the law does not use.
# A progress is an error divided by its capture window, and limited to between -1 and 1.
std_msgs/Header header
float64 altitude_progress  # positive below the target
float64 target_pitch       # rad; positive is nose down, as in REP 103
float64 pitch_progress     # positive when the nose must rise
float64 heading_offset     # rad; positive when the target is to the right
float64 heading_progress   # likewise
float64 target_roll        # rad; positive is right wing down
float64 roll_progress      # positive when the right wing must drop
float64 round_trip         # s from a state to its command's effect, as the law has measured it

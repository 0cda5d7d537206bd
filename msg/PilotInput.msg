# What the pilot is sitting in, and holding. Sent when it changes, and once a second.
std_msgs/Header header
string aircraft   # the model, in lower case, such as "dodo"
float64 throttle  # 1 accelerates, 0 is no key, -1 brakes
float64 elevator  # -1 to 1; positive is nose up
float64 aileron   # -1 to 1; positive is right wing down
float64 rudder    # -1 to 1; positive is nose right
bool gear_up

# The vehicles that a game bridge serves. Sent when it changes, and once a second.
std_msgs/Header header
Vehicle[] vehicles

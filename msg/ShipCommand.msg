# Holds until the next one, or for 0.5 s at most. The stamp is that of the state that it answers.
uint8 LEAVE=0
uint8 LOCK=1    # as soon as the connector is connectable
uint8 UNLOCK=2

std_msgs/Header header
uint64 tick                             # in which it acts; the driver keeps it until then
bool active                             # false hands the ship back: no overrides, dampeners on
geometry_msgs/Vector3 throttle          # -1 to 1: share of the thrust along each body axis
geometry_msgs/Vector3 angular_velocity  # rad/s, body frame: what the gyros should hold
uint8 latch                             # LEAVE, LOCK or UNLOCK
string connector_id                     # which the latch applies to
string dock_id                          # whose live pose the driver should report

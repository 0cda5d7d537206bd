# One tick of a ship. header.frame_id is the world frame.
# The body frame is at the centre of mass: x forward, y left, z up.
std_msgs/Header header
uint64 tick
uint32 command_delay                    # ticks from this one to the one in which its answer acts
uint64 command_tick                     # of the command that acted in the last tick; 0 if none did

geometry_msgs/Pose pose                 # m, of the body in the world frame
geometry_msgs/Vector3 velocity          # m/s, world frame
geometry_msgs/Vector3 angular_velocity  # rad/s, body frame
geometry_msgs/Vector3 gravity           # m/s^2, world frame

float64 mass                            # kg
geometry_msgs/Vector3 inertia           # kg m^2, about the body axes
geometry_msgs/Vector3 thrust_positive   # N: the greatest push along body +x, +y and +z
geometry_msgs/Vector3 thrust_negative   # N: along -x, -y and -z, as magnitudes
float64 gyro_torque                     # N m: the limit on the torque's length
float64 max_angular_velocity            # rad/s
Box hull                                # body frame

float64 height_above_ground             # m, of the centre of mass; infinite away from planets
bool pilot_override                     # the pilot has the controls, and commands are ignored

float64 tick_period                     # s
float64 speed_cap                       # m/s, in the world frame
float64 angular_damping                 # 1/s

ShipConnector[] connectors
DockConnector[] docks                   # at least those touched, and the one last asked for
Obstacle[] obstacles                    # at most 32; not the ship, nor the hull of a dock above

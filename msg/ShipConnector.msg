# One of a ship's own connectors.
uint8 UNCONNECTED=0
uint8 CONNECTABLE=1  # near enough to lock
uint8 CONNECTED=2

string id                # stays the same for as long as the block exists
geometry_msgs/Pose pose  # m, body frame: the centre of the face, with x pointing out of it
uint8 status
string dock_id           # what it is connectable or connected to

# The plan being flown. Sent when it or the solver's standing changes, and once a second.
uint8 SOLVER_ON_TIME=0
uint8 SOLVER_OVERDUE=1  # a plan was due by this state, and had not come
uint8 SOLVER_FAILED=2   # at this state, it was found to have died or hung

std_msgs/Header header      # the stamp of the newest state
geometry_msgs/Point[] path  # m, of the ship's connector, from the dock's face along the world's axes;
                            # ten to the second, or 200 in all. Empty while the feedback law flies
uint8 solver

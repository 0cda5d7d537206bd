# A place to approach.
geometry_msgs/Point threshold  # m, world frame: where the glide slope meets it
float64 heading_deg            # the way to land. Compass: 90 is east
float64 glide_slope_deg        # positive

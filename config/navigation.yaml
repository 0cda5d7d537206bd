# The runways and routes that every autopilot knows. To add your own, put them in a file of this
# form and name it in the navigation_file parameter. Positions are east, north, altitude, in metres.
format: flight-navigation/1
runways:
  easter_bay:
    description: San Fierro's airport, from over the bay. The one runway of samp-aviation.
    threshold: [-1127.5, 365.5, 13.2]
    heading_deg: 225
    glide_slope_deg: 3
routes:
  # Round the middle of the map, from the north and anticlockwise.
  grand_tour:
    - [0, 2000, 350]
    - [-2000, 2000, 400]
    - [-2000, -500, 400]
    - [0, -2000, 350]
    - [2000, -1000, 300]

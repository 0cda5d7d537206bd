format: flight-cases/1
description: A Stuntplane flies three legs, and then circles the last waypoint.
cases:
  - id: route
    aircraft: stuntplane
    duration_s: 160
    events:
      - at_s: 0
        autopilot:
          lateral_mode: route
          route: 0 1200 340; 1400 1200 340; 2200 0 280

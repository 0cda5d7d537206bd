format: flight-cases/1
description: A Beagle climbs 60 m at 3 m/s, and then comes down at 5 m/s while it turns.
cases:
  - id: vertical_speed
    aircraft: beagle
    duration_s: 60
    events:
      - at_s: 2
        autopilot: {vertical_mode: vertical_speed, vertical_speed: 3, target_altitude: 360}
      - at_s: 28
        autopilot: {vertical_speed: 5, target_altitude: 280, target_heading_deg: 90}

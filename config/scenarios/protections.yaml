format: flight-cases/1
description: The autopilot is asked for what it must not do.
cases:
  - id: floor
    description: The target is below the floor, so the plane levels off just above that.
    aircraft: hydra
    duration_s: 30
    events:
      - {at_s: 2, autopilot: {floor: 200, target_altitude: 50}}
  - id: ceiling
    description: A vertical speed with no target to end at levels off at the ceiling.
    aircraft: shamal
    altitude_m: 700
    duration_s: 30
    events:
      - at_s: 2
        autopilot: {vertical_mode: vertical_speed, vertical_speed: 10, target_altitude: hold}
  - id: low_speed
    description: With the throttle released a Nevada climbs only as fast as keeps it flying.
    aircraft: nevada
    throttle: 0
    hold_s: 2
    climb_m: 100
    duration_s: 70

format: flight-cases/1
description: A Shamal climbs 100 m while it turns from north to west.
cases:
  - id: climbing_turn
    aircraft: shamal
    altitude_m: 300
    hold_s: 2
    climb_m: 100
    turn_left_deg: 90
    duration_s: 45

format: flight-cases/1
description: Approaches to Easter Bay, each of which ends at the decision height.
cases:
  - id: from_the_right
    aircraft: shamal
    gear_up: false
    east_m: 300
    north_m: 2900
    altitude_m: 150
    heading_deg: 180
    duration_s: 120
    events: &land
      - {at_s: 0, autopilot: {lateral_mode: approach, runway: easter_bay}}
  - id: from_the_left
    aircraft: nevada
    east_m: 1700
    north_m: 1900
    altitude_m: 250
    heading_deg: 270
    duration_s: 120
    events: *land
  - id: from_overhead
    east_m: -1127
    north_m: 365
    altitude_m: 150
    duration_s: 240
    events: *land

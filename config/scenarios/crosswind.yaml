format: flight-cases/1
description: A Dodo in a gale from the west. It drifts on a heading, and crabs along a track.
cases:
  - id: track
    duration_s: 40
    events:
      - at_s: 0
        turbulence: {wind_speed: 25, wind_from_deg: 270}
        autopilot: {lateral_mode: track}
  - id: heading
    duration_s: 40
    events:
      - at_s: 0
        turbulence: {wind_speed: 25, wind_from_deg: 270}

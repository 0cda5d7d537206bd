format: flight-cases/1
description: A Rustler holds its altitude and track as the wind, gusts and turbulence build and die.
cases:
  - id: rough_air
    aircraft: rustler
    turbulence: light
    seed: 7
    duration_s: 70
    events:
      - at_s: 0
        autopilot: {lateral_mode: track}
        turbulence: {wind_speed: 10, wind_from_deg: 300}
      - {at_s: 15, turbulence: {strength: moderate, gust_speed: 8}}
      - {at_s: 35, turbulence: {strength: severe}}
      - {at_s: 55, turbulence: {strength: 0, gust_speed: 0}}

format: flight-cases/1
description: The pilot banks away and pulls up, and lets go. The autopilot returns to its targets.
cases:
  - id: takeover
    duration_s: 40
    events:
      - {at_s: 5, plane_sim: {aileron: 0.7}}
      - {at_s: 6, plane_sim: {aileron: 0, elevator: 0.4}}
      - {at_s: 9, plane_sim: {elevator: 0}}

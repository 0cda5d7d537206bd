format: flight-cases/1
description: The autopilot is engaged in a plane that is far from level.
cases:
  - {id: inverted, bank_deg: 180, duration_s: 30}
  - {id: spiral_dive, aircraft: shamal, bank_deg: -110, pitch_deg: -50, duration_s: 30}
  - {id: straight_up, aircraft: rustler, pitch_deg: 90, duration_s: 30}

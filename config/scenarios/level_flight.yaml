format: flight-cases/1
description: A Dodo heading north at 300 m, with its gear up and at full throttle.
cases:
  - id: level_flight
    aircraft: dodo
    altitude_m: 300

format: docking-cases/1
description: A ship with one strong engine. The connector is tested every 40 ticks, as in the game.
model: {capture_every_ticks: 40}
ships:
  dart:
    mass_kg: 20000
    hull_box_m: [12, 4, 4]
    max_thrust_n: {+x: 480000, -x: 28800, +y: 28800, -y: 28800, +z: 28800, -z: 28800}
    gyro_torque_nm: 896000
    connector: {face_position_m: [6, 0, 0], axis: [1, 0, 0]}
cases:
  - id: flip_and_burn
    ship: dart
    dock: {axis: [-1, 0, 0]}
    start: {position_m: [-400, 50, 20]}
  - id: too_fast_to_brake
    description: At top speed, 1,000 km out. Its brakes alone would need over 3 km.
    ship: dart
    dock: {face_position_m: [1e6, 0, 0], axis: [-1, 0, 0]}
    start: {position_m: [999300, 0, 0], velocity_mps: [100, 0, 0]}

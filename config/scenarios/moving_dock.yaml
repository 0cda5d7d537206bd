format: docking-cases/1
description: A tug with a connector on its side catches a carrier that is doing 25 m/s.
ships:
  tug:
    mass_kg: 300000
    hull_box_m: [25, 12.5, 10]
    max_thrust_n: {+x: 3240000, -x: 2160000, +y: 1080000, -y: 1080000, +z: 2160000, -z: 2160000}
    gyro_torque_nm: 33600000
    connector:
      face_position_m: [5, -6.25, 0]
      axis: [0, -1, 0]
cases:
  - id: moving_dock
    ship: tug
    dock:
      name: carrier
      axis: [0, 0.6, 0.8]
      velocity_mps: [25, 0, 0]
    start:
      position_m: [150, 220, 90]

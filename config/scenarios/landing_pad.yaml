format: docking-cases/1
description: A shuttle starts banked, below a pad on a moon, and so flies all four phases.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector:
      face_position_m: [-1, 0, -1.5]
      axis: [0, 0, -1]
      up: [1, 0, 0]
cases:
  - id: landing_pad
    ship: shuttle
    gravity_mps2: [0, 0, -2.45]
    dock:
      name: home
      face_position_m: [0, 0, 0]
      axis: [0, 0, 1]
    start:
      position_m: [-140, 60, -30]
      orientation_xyzw: [0.2588, 0, 0, 0.9659]

format: docking-cases/1
description: The ship turns right round on its way down, to the heading that it was saved with.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - id: recorded_heading
    ship: shuttle
    gravity_mps2: [0, 0, -2.45]
    dock: {docked_ship_orientation_xyzw: [0, 0, 1, 0], keep_heading: true}
    start: {position_m: [10, 5, 70]}

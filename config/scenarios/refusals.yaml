format: docking-cases/1
description: Each of these is refused before the ship moves.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
  no_brakes:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, +y: 98400, -y: 98400, +z: 98400, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [4.5, 0, 0], axis: [1, 0, 0]}
  no_gyros:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 0
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - {id: cannot_hover, ship: shuttle, gravity_mps2: [0, 0, -20], start: &above {position_m: [0, 0, 50]}, expect: refused}
  - {id: cannot_brake, ship: no_brakes, start: *above, expect: refused}
  - {id: cannot_turn, ship: no_gyros, start: *above, expect: refused}
  - id: cannot_hold_its_attitude
    description: The dock is overhead, and upside down the shuttle cannot carry its weight.
    ship: shuttle
    expect: refused
    gravity_mps2: [0, 0, -9.81]
    dock: {face_position_m: [0, 0, 100], axis: [0, 0, -1]}
    start: *above
  - id: berth_taken
    ship: shuttle
    expect: refused
    obstacles: [{centre_m: [0, 0, 2], size_m: [9, 5, 3]}]
    start: *above

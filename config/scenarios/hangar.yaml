format: docking-cases/1
description: A recorded route leads through a door and round a corner, to a pad under a roof.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - id: in
    ship: shuttle
    gravity_mps2: &moon [0, 0, -2.45]
    dock: &hangar
      hull: {centre_m: [10, 15, 4], size_m: [46, 56, 12]}
      walls:
        - {centre_m: [10, 15, -1], size_m: [46, 56, 2], description: floor}
        - {centre_m: [10, 15, 9.5], size_m: [46, 56, 1], description: roof}
        - {centre_m: [-12, 15, 4.5], size_m: [2, 56, 9]}
        - {centre_m: [32, 15, 4.5], size_m: [2, 56, 9]}
        - {centre_m: [10, -12, 4.5], size_m: [46, 2, 9]}
        - {centre_m: [0, 27, 4.5], size_m: [22, 32, 9], description: beside the door}
      route:
        - {position_m: [21, 60, 3], orientation_xyzw: [0, 0, -0.7071, 0.7071], speed_mps: 10}
        - {position_m: [21, 25, 3], orientation_xyzw: [0, 0, -0.7071, 0.7071], speed_mps: 6}
        - {position_m: [20, 0, 3], orientation_xyzw: [0, 0, -0.7071, 0.7071], speed_mps: 4}
        - {position_m: [4, 0, 3]}
      docked_ship_orientation_xyzw: [0, 0, -0.7071, 0.7071]
      keep_heading: true
    start: {position_m: [-70, -60, 30]}
  - id: out
    ship: shuttle
    goal: undock
    gravity_mps2: *moon
    dock: *hangar
    start: {position_m: [0, -1, 1.6], orientation_xyzw: [0, 0, -0.7071, 0.7071], locked: true}

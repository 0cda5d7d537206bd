format: docking-cases/1
description: The whole hull keeps clear of the station, the ground and other grids.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
  hauler:
    mass_kg: 600000
    hull_box_m: [50, 12, 10]
    max_thrust_n: {+x: 4320000, -x: 2160000, +y: 1730000, -y: 1730000, +z: 8640000, -z: 1730000}
    gyro_torque_nm: 67200000
    connector: {face_position_m: [4, 0, -5], axis: [0, 0, -1]}
cases:
  - id: wall_in_the_way
    ship: shuttle
    dock: {hull: &station {centre_m: [0, 0, -15], size_m: [30, 30, 30]}}
    obstacles:
      - {centre_m: [70, 0, 20], size_m: [6, 80, 60]}
      - {centre_m: [120, 30, 40], size_m: [25, 25, 25], orientation_xyzw: [0.2, 0.3, 0, 0.93]}
    start: {position_m: [180, 0, 30]}
  - id: crossing_traffic
    description: It would be on the straight line just as the shuttle came by.
    ship: shuttle
    dock: {hull: *station}
    obstacles:
      - {centre_m: [100, -60, 25], size_m: [30, 60, 30], velocity_mps: [0, 15, 0]}
    start: {position_m: [200, 0, 40]}
  - id: long_ship_near_the_ground
    description: It starts 2 m up, beside a tower, and must rise before it can tilt or turn.
    ship: hauler
    gravity_mps2: [0, 0, -9.81]
    ground_level_m: -30
    dock:
      hull: *station
      docked_ship_orientation_xyzw: [0, 0, 0.7071, 0.7071]
      keep_heading: true
    obstacles:
      - {centre_m: [-120, 14, -10], size_m: [10, 10, 40]}
    start: {position_m: [-130, 0, -23]}
  - id: pad_in_a_shaft
    description: The pad lies 20 m inside the station's outline, with a metre to spare all round.
    ship: shuttle
    gravity_mps2: [0, 0, -2.45]
    dock:
      hull: {centre_m: [1, 0, 9], size_m: [31, 27, 22]}
      walls:
        - {centre_m: [1, 0, -1], size_m: [31, 27, 2]}
        - {centre_m: [-9.5, 0, 10], size_m: [10, 27, 20]}
        - {centre_m: [11.5, 0, 10], size_m: [10, 27, 20]}
        - {centre_m: [1, -8.5, 10], size_m: [11, 10, 20]}
        - {centre_m: [1, 8.5, 10], size_m: [11, 10, 20]}
      docked_ship_orientation_xyzw: [0, 0, 0, 1]
      keep_heading: true
    start: {position_m: [-80, 40, 5], orientation_xyzw: [0, 0, 0.7071, 0.7071]}
  - id: way_barred
    description: Another ship hangs over the pad. Ours stops short of it, and says why.
    ship: shuttle
    expect: failed
    dock: {hull: *station}
    obstacles:
      - {centre_m: [0, 0, 7], size_m: [40, 40, 6]}
    start: {position_m: [10, 0, 50]}

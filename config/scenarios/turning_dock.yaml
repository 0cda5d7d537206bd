format: docking-cases/1
description: Docks that spin, speed up and turn. The driver reports no acceleration.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - id: spinning_station
    description: The dock is on the rim, 40 m from the hub, and goes round once in 80 s.
    ship: shuttle
    dock:
      face_position_m: [40, 0, 0]
      axis: [1, 0, 0]
      angular_velocity_radps: [0, 0, 0.08]
      centre_of_spin_m: [0, 0, 0]
      hull: {centre_m: [0, 0, 0], size_m: [80, 20, 20]}
    start: {position_m: [60, 160, 50]}
  - id: accelerating_carrier
    description: It stops accelerating while the shuttle is on its way.
    ship: shuttle
    dock: {velocity_mps: [10, 0, 0], acceleration_mps2: [1.5, 0, 0], accelerates_for_s: 4}
    start: {position_m: [-120, 60, 40]}
  - id: carrier_in_a_turn
    ship: shuttle
    gravity_mps2: [0, 0, -9.81]
    dock: {angular_velocity_radps: [0, 0, 0.05], centre_of_spin_m: [0, 400, 0]}
    start: {position_m: [-100, -50, 60]}

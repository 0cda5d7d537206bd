format: docking-cases/1
description: Ships that lack thrust in some directions, or lose it on the way.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
  no_reverse:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, +y: 98400, -y: 98400, +z: 98400, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-4.5, 0, 0], axis: [-1, 0, 0]}
  lift_only:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+z: 295200}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - id: no_reverse
    description: It has to turn round to push itself at the dock.
    ship: no_reverse
    dock: {axis: [1, 0, 0]}
    start: {position_m: [80, 30, -20]}
  - id: lift_only
    description: It steers by tilting, as a helicopter does.
    ship: lift_only
    gravity_mps2: [0, 0, -9.81]
    start: {position_m: [60, -30, 25]}
  - id: engine_lost
    ship: shuttle
    start: {position_m: [-250, 60, 120]}
    faults:
      thruster_losses: [{at_s: 3, direction: +x}]
  - id: half_the_lift_lost_unnoticed
    ship: shuttle
    gravity_mps2: [0, 0, -2.45]
    start: {position_m: [-250, 60, 120]}
    faults:
      thruster_losses: [{at_s: 3, direction: +z, share: 0.5, reported: false}]
  - id: all_the_lift_lost
    description: It can no longer dock, so it hangs on its main engine and is handed back.
    ship: shuttle
    expect: failed
    gravity_mps2: [0, 0, -9.81]
    ground_level_m: -20
    start: {position_m: [-250, 60, 300]}
    faults:
      thruster_losses: [{at_s: 1, direction: +z}]

format: docking-cases/1
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - ship: shuttle
    start: {position_m: [-50, 20, 40]}
    faults:
      outages:
        - {at_s: 1, for_s: 0.5}
        - {at_s: 2, for_s: 1, kind: no_states}
        - {at_s: 3, for_s: 2, kind: nan_states}
        - {at_s: 4, for_s: 3, kind: no_commands}
        - {at_s: 5, for_s: 4, kind: NaN_Commands}

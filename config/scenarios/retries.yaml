format: docking-cases/1
description: A lock that does not come is tried again, twice. Goals that are met already move nothing.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - {id: locks_at_the_second_try, ship: shuttle, start: &above {position_m: [5, 0, 20]}, faults: {jammed_for_s: 7}}
  - {id: never_locks, ship: shuttle, start: *above, faults: {jammed_for_s: 1e6}, expect: failed}
  - {id: already_docked, ship: shuttle, start: {position_m: [1, 0, 1.6], locked: true}}
  - {id: already_free, ship: shuttle, start: *above, goal: undock}

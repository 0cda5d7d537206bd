format: docking-cases/1
description: A connector on each face, starting exactly reversed; one 5 m off centre; thrust to mass over 100 to 1.
ships:
  nose: &even
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 150000, -x: 150000, +y: 150000, -y: 150000, +z: 150000, -z: 150000}
    gyro_torque_nm: 448000
    connector: {face_position_m: [4.5, 0, 0], axis: [1, 0, 0]}
  tail: {<<: *even, connector: {face_position_m: [-4.5, 0, 0], axis: [-1, 0, 0]}}
  left: {<<: *even, connector: {face_position_m: [0, 2.5, 0], axis: [0, 1, 0]}}
  right: {<<: *even, connector: {face_position_m: [0, -2.5, 0], axis: [0, -1, 0]}}
  roof: {<<: *even, connector: {face_position_m: [0, 0, 1.5], axis: [0, 0, 1]}}
  belly: {<<: *even, connector: {face_position_m: [0, 0, -1.5], axis: [0, 0, -1]}}
  off_centre: {<<: *even, connector: {face_position_m: [4, 3, -1.5], axis: [0, 0, -1]}}
  light: {<<: *even, mass_kg: 1800}
  heavy: {<<: *even, mass_kg: 180000}
cases:
  - {id: nose, ship: nose, dock: {axis: [1, 0, 0]}, start: {position_m: [25, 0, 0]}}
  - {id: tail, ship: tail, dock: {axis: [-1, 0, 0]}, start: {position_m: [-25, 0, 0]}}
  - {id: left, ship: left, dock: {axis: [0, 1, 0]}, start: {position_m: [0, 25, 0]}}
  - {id: right, ship: right, dock: {axis: [0, -1, 0]}, start: {position_m: [0, -25, 0]}}
  - {id: roof, ship: roof, dock: {axis: [0, 0, 1]}, start: {position_m: [0, 0, 25]}}
  - {id: belly, ship: belly, dock: {axis: [0, 0, -1]}, start: {position_m: [0, 0, -25]}}
  - {id: off_centre, ship: off_centre, start: &away {position_m: [20, 10, 25]}}
  - {id: light, ship: light, start: *away, delay_ticks: 6}
  - {id: heavy, ship: heavy, start: *away, delay_ticks: 6}

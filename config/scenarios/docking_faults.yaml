format: docking-cases/1
description: Whatever fails, the ship docks or is handed back with its dampeners on.
ships:
  shuttle:
    mass_kg: 18000
    hull_box_m: [9, 5, 3]
    max_thrust_n: {+x: 196800, -x: 98400, +y: 98400, -y: 98400, +z: 295200, -z: 98400}
    gyro_torque_nm: 448000
    connector: {face_position_m: [-1, 0, -1.5], axis: [0, 0, -1]}
cases:
  - id: rough_link
    <<: &usual {ship: shuttle, gravity_mps2: [0, 0, -2.45], start: {position_m: [-50, 20, 40]}}
    faults: {misreport: 0.15, position_noise_m: 0.02, velocity_noise_mps: 0.02, jitter_ticks: 12, packet_loss: 0.05}
  - {id: one_nan_state, <<: *usual, faults: {outages: [{at_s: 2, for_s: 0.016, kind: garbage}]}}
  - {id: nan_states, <<: *usual, faults: {outages: [{at_s: 1, for_s: 5, kind: garbage}]}, expect: failed}
  - {id: short_gap, <<: *usual, faults: {outages: [{at_s: 1, for_s: 1}]}}
  - {id: long_gap, <<: *usual, faults: {outages: [{at_s: 1, for_s: 3}]}, expect: failed}
  - {id: stuck_state, <<: *usual, faults: {outages: [{at_s: 1, for_s: 1, kind: stuck}]}}
  - {id: slow_link, <<: *usual, faults: {outages: [{at_s: 1, for_s: 4, kind: slow}]}}
  - {id: delayed_link, <<: *usual, faults: {outages: [{at_s: 1, for_s: 4, kind: delayed}]}}
  - {id: nan_commands, <<: *usual, faults: {outages: [{at_s: 1, for_s: 3, kind: commands_garbage}]}}
  - {id: planner_killed, <<: *usual, faults: {solver: dead, outages: [{at_s: 1, for_s: 1e6, kind: commands_off}]}, expect: failed}
  - {id: canceled, <<: *usual, cancel_at_s: 1, expect: canceled}
  - {id: solver_fails, <<: *usual, faults: {solver: failing}}
  - {id: solver_late, <<: *usual, faults: {solver: late}}
  - {id: solver_dead, <<: *usual, faults: {solver: dead}}
  - {id: connectable_early, <<: *usual, faults: {connectable_early_m: 0.5, jammed_for_s: 2}}
  - {id: power_cut_on_lock, <<: *usual, faults: {power_cut_on_lock: true}}
  - {id: just_behind_the_face, ship: shuttle, start: {position_m: [4.2, 0, 1.45]}}

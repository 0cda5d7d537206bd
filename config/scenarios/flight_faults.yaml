format: flight-cases/1
description: A climbing turn, during which something goes wrong and is then put right.
cases:
  - &turn
    id: ragged_link
    hold_s: 5
    climb_m: 30
    turn_left_deg: 90
    duration_s: 40
    jitter_s: 0.05
    loss: 0.05
  - <<: *turn
    id: link_off
    events: [{at_s: 8, plane_sim: {fault: off}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: link_stuck
    events: [{at_s: 8, plane_sim: {fault: stuck}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: link_garbage
    events: [{at_s: 8, plane_sim: {fault: garbage}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: link_wrong
    events: [{at_s: 8, plane_sim: {fault: wrong}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: link_slow
    events: [{at_s: 8, plane_sim: {fault: slow}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: link_delayed
    events: [{at_s: 8, plane_sim: {fault: delayed}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: link_intermittent
    events: [{at_s: 8, plane_sim: {fault: intermittent}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: autopilot_killed
    events: [{at_s: 8, plane_sim: {fault: commands_off}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: commands_not_finite
    events: [{at_s: 8, plane_sim: {fault: commands_garbage}}, {at_s: 12, plane_sim: {fault: none}}]
  - <<: *turn
    id: one_bad_state
    events: [{at_s: 8, plane_sim: {fault: garbage}}, {at_s: 8.03, plane_sim: {fault: none}}]
  - <<: *turn
    id: engaged_again
    events: [{at_s: 6, autopilot: {engaged: false}}, {at_s: 9, autopilot: {engaged: true}}]
  - <<: *turn
    id: controller_swapped
    events:
      - {at_s: 6, autopilot: {controller: classic}}
      - {at_s: 9, autopilot: {controller: predictive}}
  - <<: *turn
    id: gear_and_throttle
    aircraft: shamal
    events:
      - {at_s: 8, plane_sim: {throttle: 0, gear_up: false}}
      - {at_s: 14, plane_sim: {throttle: 1, gear_up: true}}
  - {id: half_turn, aircraft: beagle, hold_s: 5, turn_left_deg: 180, duration_s: 40}
  - {id: across_north, heading_deg: 10, hold_s: 5, turn_left_deg: 20, duration_s: 20}

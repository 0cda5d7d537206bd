format: docking-locations/1
locations:
- names: [hangar, '007']
  ship_connector: port
  dock_connector: pad
  dock_position_m: [10.0, 20.0, 30.0]
  dock_orientation_xyzw: [0.0, 0.0, 0.0, 1.0]
  ship_orientation_xyzw: [0.0, 0.0, 1.0, 0.0]
  routes:
  - name: '007'
    waypoints:
    - position_m: [12.5, 80.0, 0.0]
      speed_mps: 7.5
    - position_m: [6.0, 0.0, 0.0]
      orientation_xyzw: [0.0, 1.0, 0.0, 0.0]

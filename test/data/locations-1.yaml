format: docking-locations/1
locations:
- names: [home, no. 1; `bay`]
  ship_connector: port
  dock_connector: pad
  dock_position_m: [5000000.001, -2.0, 1.0e-07]
  dock_orientation_xyzw: [0.0, 0.0, 0.0, 1.0]
  ship_orientation_xyzw: [0.0, 0.0, 0.0, 1.0]
- names: ['007']
  ship_connector: rear
  dock_connector: '81234567890123456'
  dock_position_m: [10.0, 20.0, 30.0]
  dock_orientation_xyzw: [0.0, 1.0, 0.0, 0.0]
  ship_orientation_xyzw: [0.0, 0.0, 1.0, 0.0]

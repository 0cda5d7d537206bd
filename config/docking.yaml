# What docking.launch.py and `samp-se up docking` start the planner with.
# Your own params_file has the same form, and wins. docs/reference.md lists every parameter.
/**/docking_planner:
  ros__parameters:
    speed_setting: 2
    top_speed: 100.0

# What flight.launch.py and `samp-se up flight` change from the nodes' defaults.
# Your own params_file has the same form, and wins. docs/reference.md lists every parameter.
/**/turbulence:
  ros__parameters:
    strength: 0.0  # the node runs all the same, so that this can be raised in flight

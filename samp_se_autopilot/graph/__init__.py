"""The node graph, described once for both the launch files and `samp-se up`."""

"""What RViz is shown."""

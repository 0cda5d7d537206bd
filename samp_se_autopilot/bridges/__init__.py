"""The games' wire formats. Their axes, units and signs go no further than this package."""

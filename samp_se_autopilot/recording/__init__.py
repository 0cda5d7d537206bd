"""Bags: writing them, reading them, and replaying them into a controller."""

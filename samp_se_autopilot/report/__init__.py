"""Plots and scores of recordings."""

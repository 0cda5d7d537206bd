"""The samp-se command."""

"""Stand-ins for the two games: physics, link delay, scenarios and scores."""

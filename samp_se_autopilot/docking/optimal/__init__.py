"""The `optimal` controller: a minimum-time plan, checked on the model and then tracked."""

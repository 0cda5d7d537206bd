# One of the vehicles that a game bridge serves.
string name    # its namespace, relative to the bridge's
uint64 serial  # changes when the name passes to another vehicle, which then gets fresh nodes

"""What a test can do to the states on their way to a supervisor."""


def unchanged(state):
    return state


def silence(_):
    return None

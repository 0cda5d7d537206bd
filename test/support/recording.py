from samp_se_autopilot.recording.differences import compare
from samp_se_autopilot.recording.reading import open_bag
from samp_se_autopilot.recording.replay import replay


def replayed(path, namespace=None, **changes):
    with open_bag(path) as bag:
        (vehicle,) = bag.vehicles(namespace)
        return compare(replay(bag, vehicle, changes), vehicle.kind)


def messages(path, topic, namespace=""):
    with open_bag(path) as bag:
        return [message for _, _, message in bag.read([topic], namespace)]

"""The planner's services for saved locations and their routes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rclpy.node import Node
from std_srvs.srv import Trigger

from samp_se_autopilot.docking.locations import LocationStore, location_here
from samp_se_autopilot.docking.state import ShipState
from samp_se_autopilot.messages.locations import location_to_ros
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.srv import (
    AddWaypoint,
    ClearRoute,
    ForgetLocation,
    ListLocations,
    SaveLocation,
)


def serve_locations(node: Node, store: LocationStore, fresh_state: Callable[[], ShipState]) -> None:
    def serve(kind: type, name: str, act: Callable[[Any, Any], None]) -> None:
        def answer(request: Any, response: Any) -> Any:
            try:
                act(request, response)
                response.success, response.message = True, f"kept in {store.path}"
            except InputError as error:
                response.message = str(error)
            return response

        node.create_service(kind, f"~/{name}", answer)

    def save(request: SaveLocation.Request, _: object) -> None:
        state = fresh_state()
        store.save(location_here(state, request.name), state.connectors)

    def add_waypoint(request: AddWaypoint.Request, response: AddWaypoint.Response) -> None:
        response.count = store.add_waypoint(request.name, fresh_state(), request.speed)

    def list_all(_: object, response: ListLocations.Response) -> None:
        response.locations = [location_to_ros(location) for location in store.locations()]

    serve(SaveLocation, "save_location", save)
    serve(ListLocations, "list_locations", list_all)
    serve(ForgetLocation, "forget_location", lambda request, _: store.forget(request.name))
    serve(Trigger, "clear_locations", lambda *_: store.clear())
    serve(AddWaypoint, "add_waypoint", add_waypoint)
    serve(ClearRoute, "clear_route", lambda request, _: store.clear_route(request.name))

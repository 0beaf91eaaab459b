"""Topics that ask little of rclpy's executor, one round of which costs as much as a whole scan.

Each round visits every handler of QoS events, so none is made; the other end still warns of them.
"""

from __future__ import annotations

from collections.abc import Callable

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.publisher import Publisher, PublisherEventCallbacks
from rclpy.qos import QoSProfile
from rclpy.subscription import Subscription, SubscriptionEventCallbacks


def advertise(node: Node, message_type: type, topic: str, depth: int) -> Publisher:
    no_events = PublisherEventCallbacks(use_default_callbacks=False)
    return node.create_publisher(message_type, topic, depth, event_callbacks=no_events)


class Gate(ReentrantCallbackGroup):
    """While it is closed, the executor does not wait on its members. Their messages queue."""

    is_open = False

    def can_execute(self, entity: object) -> bool:
        return self.is_open


class Reader:
    """Gives `handle` each message of a topic in CDR, and the system time in ns of its reception.

    The executor hands over one message and then calls `wake`; `drain` hands over all the rest.
    The time is 0 where rclpy or the middleware does not tell it.
    """

    def __init__(
        self,
        node: Node,
        message_type: type,
        topic: str,
        qos: QoSProfile,
        handle: Callable[[bytes, int], None],
        wake: Callable[[], None],
        gate: Gate | None = None,
    ) -> None:
        def deliver(message: bytes, info: dict[str, int]) -> None:
            handle(message, info.get("received_timestamp", 0))
            wake()

        # Humble's callbacks take the message alone.
        callback = deliver if hasattr(Subscription, "CallbackType") else lambda m: deliver(m, {})
        no_events = SubscriptionEventCallbacks(use_default_callbacks=False)
        self._node, self._handle = node, handle
        options = {"raw": True, "callback_group": gate, "event_callbacks": no_events}
        self._subscription = node.create_subscription(message_type, topic, callback, qos, **options)
        self._depth: int = qos.depth

    def drain(self) -> None:
        """rclpy has no public way to take a message, as rclcpp has; this is its executor's."""
        subscription = self._subscription
        with subscription.handle:
            for _ in range(self._depth):
                taken = subscription.handle.take_message(subscription.msg_type, True)
                if not taken:
                    break
                self._handle(taken[0], taken[1]["received_timestamp"])

    def close(self) -> None:
        self._node.destroy_subscription(self._subscription)

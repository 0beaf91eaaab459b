"""The classifier node: its lifecycle, and changes of parameter while it runs."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from traceback import format_exc
from typing import Any

# A scan's matrices are too small to share out, and idle BLAS threads spin on the robot's other
# cores. numpy reads this once, when the messages below import it.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from lifecycle_msgs.srv import ChangeState
from rcl_interfaces.msg import SetParametersResult
from rclpy.lifecycle import LifecycleNode, LifecycleState, TransitionCallbackReturn
from rclpy.parameter import Parameter

from hor_classifier.detector import Detector
from hor_classifier.errors import InputError
from hor_classifier.ros import parameters, process
from hor_classifier.ros.classifier.pipeline import Pipeline
from hor_classifier.ros.classifier.settings import ClassifierSettings

NAME = "hor_classifier"


class ClassifierNode(parameters.ConfigurableNode[ClassifierSettings], LifecycleNode):
    """Configuring loads the model and advertises the outputs; activating starts reading scans."""

    def __init__(self, **options: Any) -> None:
        super().__init__(NAME, ClassifierSettings(), **options)
        self._pipeline: Pipeline | None = None
        self.add_on_set_parameters_callback(self._on_set_parameters)
        for service in self.services:
            if service.srv_type is ChangeState:
                service.callback = partial(self._change_state, service.callback)

    def on_configure(self, state: LifecycleState) -> TransitionCallbackReturn:
        try:
            self._pipeline = Pipeline(self, self.settings, *self._load(self.settings))
        except Exception as error:  # rclpy would swallow it without a word.
            self.get_logger().error(str(error) if isinstance(error, InputError) else format_exc())
            return TransitionCallbackReturn.FAILURE
        return TransitionCallbackReturn.SUCCESS

    def on_activate(self, state: LifecycleState) -> TransitionCallbackReturn:
        if self._pipeline:
            self._pipeline.start()
        return TransitionCallbackReturn.SUCCESS

    def on_deactivate(self, state: LifecycleState) -> TransitionCallbackReturn:
        if self._pipeline:
            self._pipeline.stop()
        return TransitionCallbackReturn.SUCCESS

    def on_cleanup(self, state: LifecycleState) -> TransitionCallbackReturn:
        if self._pipeline:
            self._pipeline.close()
        self._pipeline = None
        return TransitionCallbackReturn.SUCCESS

    on_shutdown = on_error = on_cleanup

    def _change_state(self, serve: Callable[[Any, Any], Any], request: Any, response: Any) -> Any:
        """Refuse a transition that does not apply; rclpy lets its error end the process."""
        try:
            return serve(request, response)
        except RuntimeError:
            self.get_logger().warning(f"transition {request.transition.id} does not apply now")
            return ChangeState.Response(success=False)

    def _on_set_parameters(self, changes: list[Parameter]) -> SetParametersResult:
        try:
            self._apply({change.name: change.value for change in changes})
        except InputError as error:
            self.get_logger().warning(f"refused a change of parameters: {error}")
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _apply(self, changes: dict[str, Any]) -> None:
        settings = parameters.updated(self.settings, changes)
        if self._pipeline and (fixed := parameters.not_live(self.settings, settings)):
            raise InputError(f"{', '.join(fixed)} can change only while the node is unconfigured")
        # Even from the same path, where there may be a newer model.
        loaded = self._load(settings) if "model_file" in changes else None
        if self._pipeline:
            self._pipeline.update(settings)
            if loaded:
                self._pipeline.use(*loaded)
        self.settings = settings

    def _load(self, settings: ClassifierSettings) -> tuple[Detector, str]:
        source = "from the parameters" if self.inline_model else settings.model_file or "default"
        return settings.load_detector(self.inline_model), source


def main() -> int:
    return process.run(NAME, _serve, endless=True)


def _serve() -> None:
    node = ClassifierNode()
    if node.settings.autostart:
        for transition in node.trigger_configure, node.trigger_activate:
            if transition() != TransitionCallbackReturn.SUCCESS:
                sys.exit(2)
    process.spin(node)

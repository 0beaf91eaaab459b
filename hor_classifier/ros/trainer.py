"""The trainer node: `hor-classifier train`, driven by ROS parameters."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from hor_classifier.errors import InputError
from hor_classifier.files import check_output
from hor_classifier.learning.options import TrainingOptions, parse_settings
from hor_classifier.learning.training import train
from hor_classifier.model import SHIPPED
from hor_classifier.perception.settings import RobotSettings, Settings, setting
from hor_classifier.perception.transforms import ODOM_FRAME
from hor_classifier.recordings import files_of, resolve
from hor_classifier.ros import process
from hor_classifier.ros.parameters import ConfigurableNode

NAME = "hor_trainer"
DEFAULTS = TrainingOptions()


@dataclass(frozen=True)
class TrainerSettings(Settings):
    """The parameters of trainer_node."""

    inputs: tuple[str, ...] = setting(
        (), "Labelled bags, CSV feature tables, or YAML lists of recordings."
    )
    backgrounds: tuple[str, ...] = setting((), "Bags with nobody but passers-by.")
    output: str = setting("", "The model file to write.")
    scan_topic: str = setting("", "The topic of scans or features, if a bag has several.")
    odom_frame: str = setting(ODOM_FRAME, "As in classifier_node.")
    robot_radius: float = setting(DEFAULTS.robot.robot_radius, "As in classifier_node.")
    memory: float = setting(DEFAULTS.robot.memory, "As in classifier_node.")
    labels: str = setting("", "A topic, a CSV file or another bag. Empty means /labels.")
    label_kind: str = setting("people", "What one label marks: people or legs.")
    region: str = setting(
        "", "Where labels are complete, as FROM,TO[,FAR[,NEAR]] in degrees and metres."
    )
    start: str = setting("", "As train --from: the model to adapt, or none.")
    classifier: str = setting(DEFAULTS.classifier, "The classifier to fit.")
    settings: tuple[str, ...] = setting(
        (), "Classifier settings to fix, each as NAME=VALUE. Training chooses the others."
    )
    features: tuple[str, ...] = setting(
        DEFAULTS.features, "Feature names, or one of the sets default, single_scan and textbook."
    )
    positive_class: str = setting("", "The class of a table that log_odds refers to.")
    simulate: bool = setting(DEFAULTS.simulate, "Add simulated people.")
    seed: int = setting(DEFAULTS.seed, "Seed of all random choices.", (0, 2**31 - 1))
    jobs: int = setting(DEFAULTS.jobs, "Parallel workers; -1 means one a core.", (-1, 1024))

    def options(self) -> TrainingOptions:
        return TrainingOptions(
            classifier=self.classifier,
            settings=parse_settings(self.settings),
            features=self.features,
            positive_class=self.positive_class or None,
            simulate=self.simulate,
            seed=self.seed,
            jobs=self.jobs,
            start=self.start or None,
            robot=RobotSettings(robot_radius=self.robot_radius, memory=self.memory),
        )


def main() -> int:
    return process.run(NAME, _train)


def _train() -> None:
    # It never spins, so its services could not answer.
    node = ConfigurableNode(NAME, TrainerSettings(), start_parameter_services=False)
    given = node.settings
    if not given.output:
        raise InputError("set the parameter output to the model file to write")
    output = Path(given.output).expanduser()
    inputs = resolve(
        given.inputs,
        given.backgrounds,
        scan_topic=given.scan_topic,
        odom_frame=given.odom_frame,
        labels=given.labels,
        label_kind=given.label_kind,
        region=given.region,
    )
    named = [Path(path).expanduser() for path in given.inputs + given.backgrounds]
    start = [] if given.start in ("", "none", *SHIPPED) else [Path(given.start).expanduser()]
    check_output(output, [*named, *start, *files_of(inputs), *process.parameter_files()])
    node.get_logger().info(f"training on {', '.join(map(str, inputs))}")
    trained = train(inputs, given.options())
    if process.is_stopping():  # Python swallows an interrupt that lands in a finaliser.
        raise KeyboardInterrupt
    trained.model.save(output)
    node.get_logger().info(f"wrote {output}\n{trained.summary()}")

from tests.detectors.pragmatic.fixtures import *  # noqa: F403

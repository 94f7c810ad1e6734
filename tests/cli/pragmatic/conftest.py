from tests.pragmatic.fixtures import *  # noqa: F403

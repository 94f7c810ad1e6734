"""A server's key lives in the environment or the system's keyring, and in no file of ours."""

import contextlib
import os

from reviewer.detectors.pragmatic.knowledge.addresses import origin_of
from reviewer.model.errors import ReviewerError

KEY_VARIABLE = "REVIEWER_API_KEY"
_SERVICE = "Requirements Reviewer"


def find_key(address: str) -> str:
    if key := os.environ.get(KEY_VARIABLE, "").strip():
        return key
    import keyring

    # No keyring, so no key: a local server needs none. Each system's keyring raises errors of its own.
    with contextlib.suppress(Exception):
        return keyring.get_password(_SERVICE, origin_of(address)) or ""
    return ""


def keep_key(address: str, key: str) -> None:
    """For that server alone. An empty key deletes the stored one."""
    import keyring

    try:
        if key:
            keyring.set_password(_SERVICE, origin_of(address), key)
        elif keyring.get_password(_SERVICE, origin_of(address)):
            keyring.delete_password(_SERVICE, origin_of(address))
    except Exception as error:
        raise ReviewerError(
            f"This computer has no keyring that can be opened. Set the environment variable {KEY_VARIABLE} instead."
        ) from error

"""Identities that never change: of projects, documents, requirements and decisions."""

import uuid


def new_key() -> str:
    return uuid.uuid4().hex

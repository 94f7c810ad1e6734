"""Fetches the models that a detector needs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from reviewer.gui.messages import choose
from reviewer.gui.tasks import run_task
from reviewer.language.models import AnyModel, HubModel, ensure_model, find_model
from reviewer.model.errors import Cancelled


def fetch_models(parent: QWidget, title: str, models: Sequence[AnyModel]) -> None:
    """The small English model comes unasked, since nothing works without it."""
    missing = [model for model in models if find_model(model) is None]
    if large := [model for model in missing if isinstance(model, HubModel)]:
        names, size = " and ".join(model.name for model in large), sum(model.size for model in large)
        question = (
            f"The {title.lower()} needs {names} ({size / 1e6:.0f} MB), which can be fetched once from Hugging Face. "
            "None of your text is sent, and the rules work without it."
        )
        if choose(parent, question, "Fetch now") is None:
            raise Cancelled
    for model in missing:
        run_task(
            parent, f"Fetching the model {model.name} (once; none of your text is sent)", partial(ensure_model, model)
        )

"""Names the models, and finds their files on this computer. One that is missing is fetched, once."""

import os
from pathlib import Path

from reviewer.host.folders import data_folder, resource
from reviewer.host.settings import load_settings
from reviewer.language.fetching import HubFile, Model, install
from reviewer.language.fetching import HubModel as HubModel
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

FOLDER_VARIABLE = "REVIEWER_MODELS"


AnyModel = Model | HubModel

ENGLISH = Model(
    name="en_core_web_sm",
    version="3.8.0",
    address="https://conda.anaconda.org/conda-forge/noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)
MINILM = HubModel(
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=(
        HubFile("tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
        # Not the quantised file: its results vary with the processor and with the other texts in a batch.
        HubFile("onnx/model.onnx", 90_387_606, "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"),
    ),
)
# A review needs ENGLISH alone. These are fetched only when the user asks for them, or for what needs them.
OPTIONAL_MODELS = (MINILM,)


def chosen_folder() -> Path | None:
    """The folder that the user named instead of downloading, if any."""
    named = os.environ.get(FOLDER_VARIABLE) or load_settings().models_folder
    return Path(named) if named else None


def find_model(model: AnyModel, folder: Path | None = None) -> Path | None:
    """The model's folder, if it is there. `folder` may hold the model or be it."""
    # The user's choice comes before the copies that an installer brought.
    folders = [folder] if folder else [chosen_folder() or data_folder() / "models", resource("models")]
    candidates = (path for place in folders for path in (place / model.folder_name, place / model.name, place))
    return next((path for path in candidates if model.is_in(path)), None)


def ensure_model(model: AnyModel, progress: Progress = silent) -> Path:
    if found := find_model(model):
        return found
    if folder := chosen_folder():
        raise ReviewerError(
            f"The models folder {folder} does not hold {model.folder_name}. "
            "Copy that folder into it from a computer where `reviewer models` has run."
        )
    return install(model, data_folder() / "models", progress)

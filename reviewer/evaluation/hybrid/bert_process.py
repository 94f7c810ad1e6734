"""Runs the BERT baseline with the Python of another environment."""

import json
import subprocess
import tempfile
from collections.abc import Mapping

from reviewer.evaluation.hybrid import bert
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress


def run_bert(python: str, job: Mapping[str, object], progress: Progress) -> list[float]:
    """`job` holds the arguments of `bert.fine_tuned`."""
    advice = "--bert must name the Python of an environment that has torch and transformers."
    answer = {}
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+", errors="replace") as log:
        json.dump(job, given)
        given.seek(0)
        try:
            process = subprocess.Popen([python, "-I", bert.__file__], stdin=given, stdout=subprocess.PIPE, stderr=log)
        except OSError as error:
            raise ReviewerError(f"Cannot start {python}: {error.strerror}. {advice}") from error
        with process:
            try:
                for line in process.stdout or ():
                    if line.startswith(b"{") and "progress" in (answer := json.loads(line)):
                        progress(*answer["progress"])
            finally:
                process.kill()
        if "probabilities" not in answer:
            log.seek(0)
            last_line = log.read().strip().rpartition("\n")[2]
            raise ReviewerError(f"The BERT baseline failed: {last_line or 'it gave no answer'}. {advice}")
    return list(answer["probabilities"])

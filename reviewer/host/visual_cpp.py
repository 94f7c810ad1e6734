"""Says when Windows lacks Microsoft's C++ libraries, which spaCy and ONNX Runtime need and Python does not bring."""

import ctypes
import sys

from reviewer.model.errors import ReviewerError

_LIBRARIES = ("msvcp140.dll", "msvcp140_1.dll")


def check_visual_cpp() -> None:
    if sys.platform != "win32":
        return
    try:
        for library in _LIBRARIES:
            ctypes.CDLL(library)  # looks where an import would
    except OSError as error:
        raise ReviewerError(
            "This computer lacks the Microsoft Visual C++ runtime. Install it from "
            "https://aka.ms/vs/17/release/vc_redist.x64.exe, or use our Windows installer, which includes it."
        ) from error

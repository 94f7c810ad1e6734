"""Starts the product with no console. If it fails, a message box shows what a console would have shown."""

import collections
import ctypes
import io
import os
import sys
import traceback

_ERROR_STATUS = 2
_ERROR_ICON = 0x10


class LastWords(io.TextIOBase):
    def __init__(self) -> None:
        self._pieces: collections.deque[str] = collections.deque(maxlen=20)

    def write(self, text: str) -> int:
        self._pieces.append(text)
        return len(text)

    def __str__(self) -> str:
        return "".join(self._pieces)[-1000:].strip().removeprefix("reviewer: ")


def main() -> int:
    sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or LastWords()
    try:
        import reviewer.__main__

        status = reviewer.__main__.main()
    except ImportError as error:
        print(*traceback.format_exception_only(error), "\nInstall the program again.", file=sys.stderr)
        status = _ERROR_STATUS
    if status == _ERROR_STATUS and isinstance(sys.stderr, LastWords):
        ctypes.windll.user32.MessageBoxW(None, str(sys.stderr), "@NAME@", _ERROR_ICON)
    return status


if __name__ == "__main__":
    sys.exit(main())

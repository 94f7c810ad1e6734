"""Adds a folder to the user's PATH, or removes it. NSIS would cut a PATH of more than 1,024 characters short.

user_path.py add|remove FOLDER
"""

import sys


def changed(path: str, folder: str, *, wanted: bool) -> str:
    """The other entries stay exactly as they are."""
    entries = path.split(";") if path else []
    others = [entry for entry in entries if entry.rstrip("\\").lower() != folder.rstrip("\\").lower()]
    if not wanted:
        return ";".join(others)
    return path if others != entries else ";".join([*entries, folder])


def main(action: str, folder: str) -> None:
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        if new := changed(path, folder, wanted=action == "add"):
            winreg.SetValueEx(key, "Path", 0, kind, new)
        elif path:
            winreg.DeleteValue(key, "Path")


if __name__ == "__main__":
    main(*sys.argv[1:])

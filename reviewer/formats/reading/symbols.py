"""The characters of the Symbol and Wingdings fonts, which documents store as Latin letters or under private codes."""

_SYMBOL = {
    **dict(zip(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)),
    **dict(zip(b"abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϕκλµνοπθρστυϖωξψζ", strict=True)),
    **dict(zip(b"\x22\x24\x2d\x40\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb2", "∀∃−≅′≤∞↔←↑→↓°±″", strict=True)),
    **dict(zip(b"\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc\xbe\xc6\xc7\xc8\xce", "≥×∝∂•÷≠≡≈…—∅∩∪∈", strict=True)),
    **dict(zip(b"\xd2\xd3\xd4\xd6\xd7\xd8\xd9\xda\xdb\xde\xe2\xe3\xe4\xe5", "®©™√⋅¬∧∨⇔⇒®©™∑", strict=True)),
    **dict(zip(b"\x5c\x5e\xc4\xc5\xcc\xcd\xcf\xd0\xd1\xd5\xdc\xe1\xf1\xf2", "∴⊥⊗⊕⊂⊆∉∠∇∏⇐⟨⟩∫", strict=True)),
}
_WINGDINGS = {
    **dict.fromkeys(range(33, 256), "•"),
    **dict(zip(b"\x6f\x71\x78\xa8\xdf\xe0\xe1\xe2\xe7\xe8\xf0\xfb\xfc\xfd\xfe", "☐☐☒☐←→↑↓←→⇨✗✓☒☑", strict=True)),
}
_PRIVATE = {0xF000 + code: _SYMBOL.get(code, chr(code) if code < 127 else "•") for code in range(32, 256)}
_FACES = {"symbol": _SYMBOL, "wingdings": _WINGDINGS | {0xF000 + code: sign for code, sign in _WINGDINGS.items()}}


def symbol(code: int, face: str) -> str:
    """A character that is given by its number in a font."""
    if code > 0xFF and code not in _PRIVATE:
        return chr(code)
    if face.lower() != "symbol" and "dings" not in face.lower() and 32 <= code <= 0xFF:
        return chr(code)
    return _PRIVATE.get(0xF000 + (code & 0xFF), "•") if face.lower() == "symbol" else _WINGDINGS.get(code & 0xFF, "•")


def symbol_face(face: str) -> str:
    """The name of a font whose letters are symbols, and "" for any other."""
    return face.lower() if face.lower() in _FACES else ""


def with_symbols(text: str, face: str = "") -> str:
    """Each character keeps its position."""
    if face:
        text = text.translate(_FACES.get(face.lower(), {}))
    return text if text.isascii() else text.translate(_PRIVATE)

"""The characters of the Symbol and Wingdings fonts, which documents store under private codes."""

_SYMBOL = {
    **dict(zip(b"ABCDEFGHIKLMNOPQRSTUWXYZ", "ΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖ", strict=True)),
    **dict(zip(b"abcdefghijklmnopqrstuwxyz", "αβχδεφγηιϕκλµνοπθρστυωξψζ", strict=True)),
    **dict(zip(b"\x22\x24\x2d\x40\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb2", "∀∃−≅′≤∞↔←↑→↓°±″", strict=True)),
    **dict(zip(b"\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc\xbe\xc6\xc7\xc8\xce", "≥×∝∂•÷≠≡≈…—∅∩∪∈", strict=True)),
    **dict(zip(b"\xd2\xd3\xd4\xd6\xd7\xd8\xd9\xda\xdb\xde\xe2\xe3\xe4\xe5", "®©™√⋅¬∧∨⇔⇒®©™∑", strict=True)),
}
_WINGDINGS = dict(zip(b"\x6f\xa8\xdf\xe0\xe7\xe8\xfb\xfc\xfd\xfe", "☐☐←→←→✗✓☒☑", strict=True))
_PRIVATE = {0xF000 + code: _SYMBOL.get(code, chr(code) if code < 127 else "•") for code in range(32, 256)}


def symbol(code: int, face: str) -> str:
    code &= 0xFF
    return _PRIVATE.get(0xF000 + code, "•") if face == "Symbol" else _WINGDINGS.get(code, "•")


def with_symbols(text: str, face: str = "") -> str:
    """Each character keeps its position."""
    if face == "Symbol":
        text = text.translate(_SYMBOL)
    return text if text.isascii() else text.translate(_PRIVATE)

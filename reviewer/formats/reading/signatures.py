"""The bytes that files of each kind begin with."""

ZIP = (b"PK\3\4", b"PK\5\6")  # the second is an empty archive
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # DOC, XLS, and any Office file under a password
PDF = b"%PDF-"
RTF = b"{\\rtf"
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
SQLITE = b"SQLite format 3\0"

"""What may befall a project while it is open."""

import shutil
import sys


def fill_disk(review):
    _pragma(review, "max_page_count = 1")


def lose_folder(review):
    """Windows does not let an open file be deleted. There, SQLite is made to refuse writes in the same words."""
    if sys.platform == "win32":
        _pragma(review, "query_only = ON")
    else:
        shutil.rmtree(review.file.path.parent)


def _pragma(review, statement):
    with review.file._session.database.transaction() as connection:
        connection.exec_driver_sql(f"PRAGMA {statement}")

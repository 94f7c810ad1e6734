"""What an analyst does: import, decide, edit, undo, export."""

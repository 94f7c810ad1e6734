"""Word documents.

- Reading: `reader` walks the body, with `runs`, `styles` and `numbering`.
- Writing: `copy` and `plain` are the two exports. Both call `annotating`, which uses `run_splitting`,
  `tracked_changes` and `comment_writer`. `markup` makes their elements.
- Reading an export back: `returned`.

`elements` holds what reader and writers must agree on.
"""

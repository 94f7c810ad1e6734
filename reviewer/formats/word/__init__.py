"""Word documents.

- Reading: `reader` walks the body, with `runs`, `styles`, `numbering` and `objects`.
- Writing: `copy` and `plain` are the two exports. Both call `annotating`, which turns `differences` into
  `tracked_changes` and findings into comments (`comment_writer`), on the runs that `run_splitting` cuts out.
  `fields` and `controls` deal with what those must respect, and `markup` makes their elements.
- Reading an export back: `returned`.

`elements` holds what reader and writers must agree on.
"""

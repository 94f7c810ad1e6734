"""The pages that share the middle of the window with the grid."""

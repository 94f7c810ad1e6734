"""The panels on either side of the grid."""

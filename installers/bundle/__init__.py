"""Builds the installers. `staging` lays out what they share; `windows`, `linux` and `macos` wrap it."""

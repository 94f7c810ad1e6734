"""The dialogs, each opened by one function."""

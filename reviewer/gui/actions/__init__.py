"""What the menu entries do, a module for each menu."""

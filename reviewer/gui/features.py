"""The parts of the window that live in packages of their own. Each has MENUS, and `attach(workbench)`."""

from reviewer.gui.classifier import feature as classifier
from reviewer.gui.merging import feature as merging
from reviewer.gui.pragmatic import feature as pragmatic
from reviewer.gui.profiles import feature as profiles

FEATURES = (profiles, merging, classifier, pragmatic)

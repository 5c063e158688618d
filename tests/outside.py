"""Tests that need programs which pip does not install."""

import os

import pytest


def require(present, reason):
    """Skip the test when a program is missing. CI installs them all, so there it fails instead."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

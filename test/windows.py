"""What Windows refuses, on Linux."""

import errno
import os
from pathlib import Path
from unittest import mock


def moving_as_on_windows():
    """Within this, a file that the process has open can be neither moved nor replaced."""
    replace = os.replace

    def unless_open(source, target):
        held = {os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()}
        if held & {os.path.realpath(source), os.path.realpath(target)}:
            raise PermissionError(errno.EACCES, "used by another process", str(source))
        replace(source, target)

    return mock.patch.object(os, "replace", unless_open)

"""Inhabit (人居分析): a QGIS Processing plugin for population, land use, floods and migration."""

import sys

# QGIS's unloading misses some submodules, and a reload would mix them with the new ones.
for _stale in [name for name in sys.modules if name.startswith(f"{__name__}.")]:
    del sys.modules[_stale]


def classFactory(iface: object) -> object:
    from .algorithms.framework.packages import folders
    from .provider import Plugin

    folders.activate()  # early, so that the plugins which load later share one version of each
    return Plugin()

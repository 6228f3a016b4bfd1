"""Inhabit (人居分析): a QGIS Processing plugin for population, land use, floods and migration."""


def classFactory(iface: object) -> object:
    from .provider import Plugin

    return Plugin()

"""The proxy of Settings > Options > Network, in the form that pip follows."""

from __future__ import annotations

from urllib.parse import quote, urlsplit

from qgis.core import QgsNetworkAccessManager
from qgis.PyQt.QtNetwork import QNetworkProxy

_SCHEMES = {
    QNetworkProxy.ProxyType.HttpProxy: "http",
    QNetworkProxy.ProxyType.HttpCachingProxy: "http",
    QNetworkProxy.ProxyType.Socks5Proxy: "socks5h",
}


def proxy_variables() -> dict[str, str]:
    """Environment variables, as others can read a command line. Empty leaves the system's proxy."""
    manager = QgsNetworkAccessManager.instance()
    proxy = manager.fallbackProxy()
    if proxy.type() not in _SCHEMES or not proxy.hostName():
        return {}
    login = ""
    if proxy.user():
        login = f"{quote(proxy.user(), safe='')}:{quote(proxy.password(), safe='')}@"
    address = f"{_SCHEMES[proxy.type()]}://{login}{proxy.hostName()}:{proxy.port()}"
    direct = [urlsplit(url).hostname or url for url in manager.noProxyList()]
    variables = {"http_proxy": address, "https_proxy": address, "no_proxy": ",".join(direct)}
    # Either spelling may be set already, and Windows does not tell them apart.
    return variables | {name.upper(): value for name, value in variables.items()}

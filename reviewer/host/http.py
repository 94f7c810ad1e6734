"""HTTP requests that follow the system's proxy and certificates. httpx2 takes 0.2 s to import, so import this late."""

import ssl
from collections.abc import Mapping
from contextlib import AbstractContextManager
from urllib.request import getproxies, proxy_bypass

import httpx2
import truststore

from reviewer import __version__

USER_AGENT = f"RequirementsReviewer/{__version__}"  # some hosts refuse the library's own


def request(
    address: str,
    timeout: float,
    body: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    *,
    use_proxy: bool = True,
    follow_redirects: bool = False,
) -> AbstractContextManager[httpx2.Response]:
    """GET, or POST with a body. Read the reply with `iter_raw`: it is not compressed, so its size can be limited."""
    return httpx2.stream(
        "GET" if body is None else "POST",
        address,
        content=body,
        headers={"Accept-Encoding": "identity", "User-Agent": USER_AGENT, **(headers or {})},
        timeout=timeout,
        follow_redirects=follow_redirects,
        verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        proxy=_proxy_for(httpx2.URL(address)) if use_proxy else None,
        trust_env=False,  # httpx2's own choice of proxy ignores the exceptions that Windows and macOS list
    )


def _proxy_for(url: httpx2.URL) -> str | None:
    proxy = getproxies().get(url.scheme)
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    if not proxy.startswith(("http://", "https://")) and "://" in proxy:
        raise httpx2.ProxyError("the system's proxy is not an HTTP proxy")
    return proxy if "://" in proxy else f"http://{proxy}"

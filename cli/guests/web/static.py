"""The page's own files, compressed once and kept in memory."""

import gzip
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from aiohttp import web

_TYPES = {  # named here, since Python takes them from the registry on Windows
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


class StaticFile:
    def __init__(self, path: Path) -> None:
        self._data = path.read_bytes()
        self._compressed = gzip.compress(self._data)
        self._headers = {
            "Content-Type": _TYPES[path.suffix],
            "Cache-Control": "no-cache",
            "ETag": f'W/"{sha256(self._data).hexdigest()[:16]}"',
            "Vary": "Accept-Encoding",
        }

    def answer(self, request: web.BaseRequest) -> web.Response:
        if request.headers.get("If-None-Match") == self._headers["ETag"]:
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=self._headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers = self._headers | {"Content-Encoding": "gzip"}
            return web.Response(body=self._compressed, headers=headers)
        return web.Response(body=self._data, headers=self._headers)


def files_in(folder: Path) -> dict[str, StaticFile]:
    """By name. No path that a browser sends ever reaches the disk."""
    return {path.name: StaticFile(path) for path in folder.iterdir() if path.suffix in _TYPES}

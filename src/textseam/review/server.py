"""Serve a project to this machine alone."""

import os
import socket
from contextlib import suppress

import uvicorn

from textseam._core.errors import InputError
from textseam.review.app import make_app
from textseam.review.project import Project

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Requests wait from here on, so the address can be shown before the server runs."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"port {port}: {reason}; give another --port, or 0 for any") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    return listener


def serve(project: Project, listener: socket.socket) -> None:
    config = uvicorn.Config(make_app(project), log_level="warning", lifespan="off", ws="none")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])

"""Import the large libraries once for a whole `dvc repro`, and fork each task from that process.

Importing torch and MLflow takes longer than most of the demo's tasks do. A fork is still a process of its
own that imports earmark afresh, and it ends when the command that asked for it does.
"""

import gc
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil

from earmark.errors import EarmarkError

LIBRARIES = """
    torch torch._dynamo torch.onnx torchaudio timm lightning_fabric onnxscript pandas sklearn.metrics
    mlflow mlflow.store.tracking.sqlalchemy_store mlflow.store.model_registry.sqlalchemy_store
""".split()  # noqa: SIM905
SWITCH = "EARMARK_PRELOAD"


def dvc_process() -> psutil.Process:
    """The `dvc repro` that started this process: the nearest ancestor that is not a shell."""
    parents = psutil.Process().parents()
    shells = {"sh", "bash", "dash", "zsh", "fish", "cmd", "earmark", Path(os.environ.get("SHELL", "")).stem}
    return next((parent for parent in parents if Path(parent.name()).stem not in shells), parents[-1])


def can_preload() -> bool:
    """Forking is safe on Linux, and only while no library has touched a GPU."""
    gpu = any(Path("/dev", device).exists() for device in ("nvidiactl", "kfd", "dxg"))
    return sys.platform == "linux" and not gpu and os.environ.get(SWITCH) != "0"


def run_preloaded(arguments: list[str], dvc: psutil.Process, address: Path) -> int:
    """Have the server at `address` run an earmark command on this process's streams. Return its status."""
    environment = {"MLFLOW_DISABLE_TELEMETRY": "true", **os.environ, SWITCH: "0"}
    with socket.socket(socket.AF_UNIX) as connection:
        if connection.connect_ex(str(address)):
            _start_server(address, dvc, environment)
            connection.connect(str(address))
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the task hears Ctrl-C itself, and closes its runs
        with suppress(ConnectionError):
            socket.send_fds(connection, [b"\n"], [1, 2])
            connection.sendall(json.dumps([arguments, environment]).encode() + b"\n")
            if status := connection.recv(1):
                return status[0]
    raise EarmarkError(f"{arguments[1]}: its process was killed, perhaps for want of memory")


def _start_server(address: Path, dvc: psutil.Process, environment: dict[str, str]) -> None:
    address.parent.mkdir(exist_ok=True)
    address.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(address))
        address.chmod(0o600)
        listener.listen()
        command = [sys.executable, "-P", "-m", __name__, str(listener.fileno()), str(dvc.pid)]
        null = subprocess.DEVNULL
        subprocess.Popen(command, pass_fds=[listener.fileno()], env=environment, stdout=null, stderr=null)


def _serve(listener: socket.socket, dvc: psutil.Process) -> None:
    gc.disable()
    for library in LIBRARIES:
        with suppress(Exception):  # the task that needs it will say what is wrong
            import_module(library)
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    listener.settimeout(0.2)
    try:
        while dvc.is_running() and dvc.status() != psutil.STATUS_ZOMBIE:
            with suppress(TimeoutError), listener.accept()[0] as connection:
                if os.fork() == 0:
                    listener.close()
                    _run(connection)
    finally:
        Path(listener.getsockname()).unlink(missing_ok=True)


def _run(connection: socket.socket) -> None:
    """In the fork. Never returns."""
    status = 1
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for stream, given in enumerate(socket.recv_fds(connection, 1, 2)[1], start=1):
            os.dup2(given, stream)
        arguments, environment = json.loads(connection.makefile().readline())
        os.environ.update(environment)
        threading.Thread(target=_end_with_caller, args=[connection], daemon=True).start()
        status = import_module("earmark.cli").main(arguments)
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            connection.sendall(bytes([status]))
        os._exit(status)


def _end_with_caller(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])), psutil.Process(int(sys.argv[2])))
    os._exit(0)

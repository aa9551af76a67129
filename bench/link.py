"""A private sshd on loopback, reached through a relay that is slow and far away."""

import queue
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from harness import Failure, run

LOOPBACK = "127.0.0.1"
BYTES_A_SECOND = 64_000 // 8
DELAY_SECONDS = 0.2  # each way
PACKET_BYTES = 1400
HEADER_BYTES = 40  # of TCP and IP


def start(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def carry(source, sink):
    """One direction of the link. A packet goes out after those before it, and then travels."""
    travelling = queue.SimpleQueue()

    def deliver():
        with suppress(OSError):
            for due, packet in iter(travelling.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(packet)
            sink.shutdown(socket.SHUT_WR)

    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    start(deliver)
    with suppress(OSError):
        while packet := source.recv(PACKET_BYTES):
            time.sleep((len(packet) + HEADER_BYTES) / BYTES_A_SECOND)
            travelling.put((time.monotonic() + DELAY_SECONDS, packet))
    travelling.put(None)


def relay(listener, port):
    with suppress(OSError):
        while True:
            client, _ = listener.accept()
            server = socket.create_connection((LOOPBACK, port))
            start(carry, client, server)
            start(carry, server, client)


@contextmanager
def sshd(folder):
    """Gives its port. It lets in only the key that is made for it here."""
    program = shutil.which("sshd") or shutil.which("/usr/sbin/sshd")
    if program is None:
        raise Failure("there is no sshd; install openssh-server")
    for key in ("host", "user"):
        run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key])
    (folder / "known_hosts").write_text(f"bench {(folder / 'host.pub').read_text()}")
    with socket.create_server((LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]
    options = [f"ListenAddress={LOOPBACK}:{port}", f"HostKey={folder}/host", "PidFile=none",
               f"AuthorizedKeysFile={folder}/user.pub", "AuthenticationMethods=publickey",
               "DisableForwarding=yes", "StrictModes=no"]  # the folder's parent is open to all
    server = subprocess.Popen([program, "-De", "-f", "/dev/null", *(f"-o{o}" for o in options)],
                              stderr=subprocess.PIPE, text=True)
    try:
        said = server.stderr.readline()
        if "listening" not in said:
            raise Failure(f"sshd: {said.strip()}")
        yield port
    finally:
        server.terminate()
        server.wait()


@contextmanager
def slow_ssh(folder: Path):
    """Gives an ssh command, to which options and a remote command may be added."""
    with sshd(folder) as port, socket.create_server((LOOPBACK, 0)) as listener:
        start(relay, listener, port)
        options = [f"UserKnownHostsFile={folder}/known_hosts", "HostKeyAlias=bench",
                   "IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes"]
        yield ["ssh", "-t", "-F", "/dev/null", "-i", folder / "user",
               *(f"-o{option}" for option in options), "-p", listener.getsockname()[1], LOOPBACK]

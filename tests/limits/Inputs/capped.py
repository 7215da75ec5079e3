"""Runs wavec with the stack of a small thread, and little memory and time."""

import resource
import subprocess
import tempfile
from pathlib import Path

STACK, MEMORY, SECONDS = 256 << 10, 1 << 30, 10


def run(words, content, suffix):
    """Gives the exit status and the messages. `content` is bytes, or the size of an empty file."""
    memory = MEMORY + (content if isinstance(content, int) else 0)  # a file is mapped, not read

    def cap():
        resource.setrlimit(resource.RLIMIT_STACK, (STACK, STACK))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    with tempfile.TemporaryDirectory() as folder:
        with (Path(folder) / f"in{suffix}").open("wb") as file:
            file.truncate(content) if isinstance(content, int) else file.write(content)
        done = subprocess.run(
            ["wavec", *words.format(f"in{suffix}").split()],
            cwd=folder,
            capture_output=True,
            preexec_fn=cap,
        )
    return done.returncode, done.stderr.decode("latin-1")


def as_bitcode(text):
    command = ["llvm-as", "--disable-verify"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout

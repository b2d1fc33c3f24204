"""The judge's hold on one worker process."""

import sys


class Channel:
    def __init__(self, pid: int, folder: str) -> None:
        self.pid = pid
        self.folder = folder
        self.closed = False

    def send(self, data: bytes) -> None:
        """Never blocks, whether or not the worker reads."""
        raise NotImplementedError

    def receive(self, timeout: float) -> bytes | None:
        """What has come: None if nothing has yet, empty if nothing ever will."""
        raise NotImplementedError

    def close(self) -> None:
        """End the worker."""
        raise NotImplementedError

    def cpu_seconds(self) -> float | None:
        """None where the platform does not tell."""
        fields = self._proc("stat").rpartition(b")")[2].split()
        return (int(fields[11]) + int(fields[12])) / 100 if fields else None

    def bytes_written(self, replies: int) -> int:
        """What went to files, deleted ones too, given how much went into replies."""
        counts = dict(line.split(b": ") for line in self._proc("io").splitlines())
        return max(int(counts.get(b"wchar", 0)) - replies, int(counts.get(b"write_bytes", 0)))

    def _proc(self, name: str) -> bytes:
        if sys.platform == "linux":
            try:
                with open(f"/proc/{self.pid}/{name}", "rb") as file:
                    return file.read()
            except OSError:
                pass
        return b""

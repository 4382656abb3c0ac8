"""Collect what a cell shows, as plain text and PNG pictures only."""

import base64
import io
import sys
from typing import Any

CUT = "\n[The rest of this output was cut.]\n"


class Outputs(io.TextIOBase):
    """Stands in for stdout and stderr. Each output is ["text" | "error" | "png", content]."""

    encoding = "utf-8"

    def __init__(self, most_characters: int) -> None:
        self.most_characters = most_characters
        self.room = most_characters
        self.items: list[list[str]] = []

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open, whatever a cell does."""

    def write(self, text: str) -> int:
        if self.room >= 0:
            kept = text[: self.room] + CUT if len(text) > self.room else text
            self.room -= len(text)
            if self.items and self.items[-1][0] == "text":
                self.items[-1][1] += kept
            elif kept:
                self.items.append(["text", kept])
        return len(text)

    def error(self, text: str) -> None:
        self.items.append(["error", text[:1000]])

    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        """Receives what `display` shows."""
        if picture := data.get("image/png"):
            self.items.append(
                ["png", picture if isinstance(picture, str) else base64.b64encode(picture).decode()]
            )
        elif "text/plain" in data:
            self.write(f"{data['text/plain']}\n")

    def show_figures(self, *_: Any, **__: Any) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            try:
                for number in pyplot.get_fignums():
                    file = io.BytesIO()
                    pyplot.figure(number).savefig(
                        file, format="png", dpi=80, pil_kwargs={"compress_level": 1}
                    )
                    self.publish({"image/png": file.getvalue()})
            finally:
                self.discard_figures()

    def discard_figures(self) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    def take(self) -> list[list[str]]:
        items, self.items, self.room = self.items, [], self.most_characters
        return items

"""The model-written threads and sentences beside this file. README.md gives their format."""

from dataclasses import dataclass, field
from pathlib import Path

from textseam.splitting.threads.acts import Act

HERE = Path(__file__).parent
ACTS = dict(zip("pqaecynxwtod", Act, strict=True))


@dataclass
class WrittenMessage:
    author: str
    is_fix: bool
    sentences: list[tuple[Act, str]] = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(text for _, text in self.sentences)


def read_written_threads():
    """Each thread's genre and messages."""
    for path in sorted(HERE.glob("threads/*.txt")):
        for source in path.read_text(encoding="utf-8").strip().split("\n\n"):
            messages = []
            for line in source.strip().split("\n"):
                if line.startswith("@"):
                    messages.append(WrittenMessage(line[1], line.endswith("*")))
                else:
                    messages[-1].sentences.append((ACTS[line[0]], line[2:]))
            yield path.stem, messages


def read_written_sentences():
    for path in sorted(HERE.glob("sentences/*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            yield ACTS[line[0]], line[2:]

"""docs/speed.md, of which speed.py and growth.py each write one section."""

import os
import platform
import re

from harness import PAGES

PAGE = PAGES.parent / "speed.md"
OPENING = """# Speed and memory

The scripts need `pip install scikit-learn -r benchmarks/requirements.txt` and a quiet machine.
[The papers](papers.md#the-corpora) describes `DATA_FOLDER`, and credits the makers of the corpora.
"""


def publish(title, script, percent, *blocks):
    """Print the section. Only a run at full size goes into the page."""
    origin = (
        f"Written by `python benchmarks/{script} DATA_FOLDER`, on {os.cpu_count()} cores of"
        f" {_processor()},\nwith {platform.system()} and Python {platform.python_version()}."
    )
    section = "\n\n".join([f"## {title}", origin, *map(str.strip, blocks)])
    print(section)
    if percent == 100:
        page = PAGE.read_text(encoding="utf-8") if PAGE.exists() else OPENING
        sections = {own.split("\n")[0]: own.strip() for own in re.split(r"\n(?=## )", page)}
        sections[f"## {title}"] = section
        PAGE.write_text("\n\n".join(sections.values()) + "\n", encoding="utf-8")
        print(f"wrote {PAGE}")


def _processor():
    try:
        with open("/proc/cpuinfo") as file:  # noqa: PTH123
            return re.search(r"model name\s*: (.+)", file.read())[1]
    except (OSError, TypeError):
        return platform.processor() or platform.machine()

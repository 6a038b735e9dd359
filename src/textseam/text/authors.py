"""Authors that are programs."""

import re
from functools import lru_cache

_BOT = re.compile(
    r"""(?:^|[\W_])bot\b | [a-z](?-i:Bot)\b | \b(?:dependabot|github-actions|mailer-daemon)\b
    | ^(?:system|stale|codecov|discobot|automation(?:\ for\ jira)?)$""",
    re.VERBOSE | re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def is_bot(author: str) -> bool:
    return _BOT.search(author) is not None

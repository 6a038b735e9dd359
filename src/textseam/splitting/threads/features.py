"""What speaks for a reply being the fix. Each feature has a name, and a weight by that name."""

import re

import numpy as np

from textseam._core.arrays import Bools, Floats, Ints
from textseam.splitting.threads.acts import SOLVES, TELLS_FIX, TELLS_NO_FIX, Act
from textseam.splitting.threads.corpus import OPENING, Threads
from textseam.text.terms import content_mask

Named = dict[str, Floats | Bools]

_QUESTION_MARK = re.compile(r"[?？؟](?!\w)")  # not that of an address
_SURELY_TELLING = [*SOLVES, Act.EXPLANATION]
_MISREAD_SHARE = 0.2  # of what reads as details, code, chat or success, but tells a fix
_STATUS_SCALE = 5.0  # so that its weight is the freest to move
_LEAST_TELLING = 0.01


def features_of_replies(threads: Threads) -> tuple[list[str], Floats]:
    """The names, and the values in shape (rows, names). They are zero but for replies."""
    replies = _Replies(threads)
    named = (
        replies.thread()
        | replies.place()
        | replies.wording()
        | replies.reception()
        | replies.sequel()
    )
    values = np.column_stack(list(named.values())).astype(np.float32)
    return list(named), values * threads.is_reply[:, None]


def telling_scores(threads: Threads) -> Floats:
    """Per row: the log chance that a reply says more than a request, a refusal or thanks.

    It has no weight to learn: whatever else speaks for such a reply, it has no fix to show.
    """
    acts = threads.acts
    perhaps = 1 - acts[:, _SURELY_TELLING + TELLS_NO_FIX].sum(axis=1)
    tells = threads.maxima(acts[:, _SURELY_TELLING].sum(axis=1) + _MISREAD_SHARE * perhaps)
    return np.asarray(np.log(tells.clip(min=_LEAST_TELLING)) * threads.is_reply)


class _Replies:
    def __init__(self, threads: Threads) -> None:
        self._threads, self._rows = threads, threads.rows
        self._row = np.arange(len(threads.messages))
        self._by_asker, self._by_helper = threads.by_asker, threads.by_helper
        self._words = threads.words
        self._length = self._words.sum(axis=1)
        self._share = self._words / self._length.clip(min=1)[:, None]
        self._has = threads.maxima(threads.acts)
        self._earlier = self._rows.sum_before(threads.is_reply * 1.0)
        self._next, self._response = threads.next_row(threads.is_reply), threads.response
        self._last, self._askers_last = threads.last_reply, threads.last_row(self._by_asker)
        self._asks = self._any([bool(_QUESTION_MARK.search(s.text)) for s in threads.sentences])
        is_content = content_mask(self._rows.terms.vocabulary, self._rows.language)
        self._terms = (self._rows.terms.counts()[:, np.flatnonzero(is_content)] > 0) * 1.0

    def thread(self) -> Named:
        """The same for all replies of a thread, so these only tell solved from open."""
        rows, is_reply = self._rows, self._threads.is_reply
        count = self._threads.reply_counts[rows.report_of]
        has = np.maximum.reduceat(self._has * is_reply[:, None], rows.offsets[:-1])[rows.report_of]
        return {
            "any reply": is_reply,
            # It is learnt from each corpus, and keeps a tracker's many open tickets to themselves.
            "has a status": _STATUS_SCALE * self._threads.has_status[rows.report_of],
            "number of replies": np.log1p(count),
            "only one reply": count == 1,
            "some reply repairs": has[:, Act.REPAIR],
            "some reply confirms": has[:, Act.CONFIRMATION],
            "some reply asks": has[:, Act.QUESTION],
        }

    def place(self) -> Named:
        """Where it stands, and who wrote it."""
        threads = self._threads
        authors_first = np.unique(threads.authors, return_index=True)[1][threads.authors]
        return {
            "replies before it": np.log1p(self._earlier),
            "is the helpers' last": threads.last_row(self._by_helper) == self._row,
            "is a helper's first": self._by_helper & (authors_first == self._row),
            "is the asker's": self._by_asker,
            "is the asker's last": self._askers_last == self._row,
            "its author goes on": threads.authors[self._next] == threads.authors,
        }

    def wording(self) -> Named:
        """What it says itself."""
        threads, has, share, rows = self._threads, self._has, self._share, self._rows
        telling = self._words[:, TELLS_FIX].sum(axis=1) * threads.is_reply
        most = np.maximum.reduceat(telling, rows.offsets[:-1])[rows.report_of]
        first = np.zeros_like(has)
        first[self._length > 0] = threads.acts[threads.offsets[:-1][self._length > 0]]
        texts = [message.text for message in threads.messages]
        return {
            "length": np.log1p(self._length) / 2,
            "lines": np.log1p([text.count("\n") for text in texts]),
            "has a question mark": self._asks,
            "likeness to the opening": self._likeness(rows.offsets[rows.report_of] + OPENING),
            "repairs": has[:, Act.REPAIR],
            "surely repairs": has[:, Act.REPAIR] ** 4,
            "share of answer": share[:, SOLVES].sum(axis=1),
            "length of its answer": np.log1p(self._words[:, SOLVES].sum(axis=1)) / 2,
            "tells the most": telling / most.clip(min=1),
            "told before it": np.log1p(rows.sum_before(telling * self._by_helper).clip(min=0)) / 2,
            "explains": has[:, Act.EXPLANATION],
            "share of questions": share[:, Act.QUESTION],
            "share of chat": share[:, Act.CHAT],
            "share of dismissal": share[:, Act.DISMISSAL],
            "opens with a question": first[:, Act.QUESTION],
            "puts off": has[:, Act.HOLDING],
            "rejects": has[:, Act.REJECTION],
            "the asker repairs in it": self._by_asker * has[:, Act.REPAIR],
            "the asker confirms in it": self._by_asker * has[:, Act.CONFIRMATION],
            "the asker asks in it": self._by_asker * has[:, Act.QUESTION],
        }

    def reception(self) -> Named:
        """How the asker's next message takes a helper's; it counts more the sooner it comes."""
        threads, has, response = self._threads, self._has[self._response], self._response
        is_answered = self._by_helper & (response > self._row)
        nearness = is_answered / (self._earlier[response] - self._earlier).clip(min=1)
        exclaims = self._any(["!" in sentence.text for sentence in threads.sentences])
        return {
            "the asker responds": is_answered,
            "the response confirms": nearness * has[:, Act.CONFIRMATION],
            "the response thanks": nearness * has[:, Act.COURTESY],
            "the response exclaims": nearness * exclaims[response],
            "the response rejects": is_answered * has[:, Act.REJECTION],
            "the response gives details": is_answered * has[:, Act.PROBLEM],
        }

    def sequel(self) -> Named:
        """How the thread goes on, and how it ends."""
        has, last, askers_last = self._has, self._last, self._askers_last
        own = has * self._threads.is_reply[:, None]
        earlier = self._rows.sum_before(own)
        later = self._rows.report_sums(own)[self._rows.report_of] - earlier - own
        askers_earlier = self._rows.sum_before(has * self._by_asker[:, None])
        ending = has[last] * (last > self._row)[:, None]
        askers_ending = has[askers_last] * (askers_last > self._row)[:, None]
        is_taken_up = self._by_helper & (askers_last > self._row)
        return {
            "the asker has confirmed already": askers_earlier[:, Act.CONFIRMATION].clip(0, 1),
            "a repair came before it": earlier[:, Act.REPAIR].clip(0, 1),
            "a rejection follows": later[:, Act.REJECTION].clip(0, 1),
            "a delay follows": later[:, Act.HOLDING].clip(0, 1),
            "the thread ends in a question": ending[:, Act.QUESTION],
            "the thread ends in dismissal": ending[:, Act.DISMISSAL],
            "the asker ends confirming": askers_ending[:, Act.CONFIRMATION],
            "the asker ends with details": askers_ending[:, Act.PROBLEM],
            "the asker ends in its words": is_taken_up * self._likeness(askers_last),
        }

    def _any(self, by_sentence: list[bool]) -> Bools:
        return self._threads.sums(np.array(by_sentence, dtype=float)) > 0

    def _likeness(self, others: Ints) -> Floats:
        """The root of the cosine between each row's content words and another's."""
        norms = np.sqrt(self._terms.sum(axis=1)).clip(min=1)
        shared = self._terms.multiply(self._terms[others]).sum(axis=1)
        return np.asarray(np.sqrt(shared / norms / norms[others]))

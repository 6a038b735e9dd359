from ._core.errors import InputError as InputError
from .cases.casebase import CaseBase as CaseBase
from .cases.result import Case as Case
from .cases.result import CaseMatch as CaseMatch
from .cases.themes.result import Theme as Theme
from .evaluation.agreement import agree as agree
from .evaluation.scoring import compare as compare
from .evaluation.scoring import evaluate as evaluate
from .io.inputs import read_document as read_document
from .linking.linker import Linker as Linker
from .linking.linker import link as link
from .linking.result import Target as Target
from .results.files import write as write
from .results.frames import to_frame as to_frame
from .segmenting.result import Segment as Segment
from .segmenting.segmenter import Segmenter as Segmenter
from .segmenting.segmenter import segment as segment
from .splitting.result import FixSpan as FixSpan
from .splitting.result import Part as Part
from .splitting.result import Split as Split
from .splitting.splitter import Splitter as Splitter
from .splitting.splitter import split as split
from .text.document import Document as Document
from .text.document import Message as Message

__version__: str

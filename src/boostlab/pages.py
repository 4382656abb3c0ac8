"""What all of boostlab's web pages share: escaping by default, and highlighted code."""

import keyword

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import RegexLexer
from pygments.token import Comment, Keyword, Name, Number, String, Text

from boostlab.kit.notebook import as_html

LONGEST_HIGHLIGHTED = 10_000  # longer code is shown plain, to keep the page small
KEYWORD = rf"\b(?:{'|'.join(keyword.kwlist)})\b"


class FiveColours(RegexLexer):
    """Only what the pages colour. Pygments' full Python lexer would take most of a page's time."""

    tokens = {
        "root": [
            (r"#.*", Comment),
            (r"""(?s)('{3}|"{3}).*?(?:\1|\Z)""", Comment),
            (r"""(['"])(?:\\.|[^\\\n])*?(?:\1|\\?$)""", String),
            (r"(?:(?<=def )|(?<=class ))\w+", Name.Function),
            (r"\d[\w.]*", Number),
            (KEYWORD, Keyword),
            (r"""(?:\w+|\W)[^\w#'"]*""", Text),
        ]
    }


LEXER, FORMATTER = FiveColours(stripnl=False), HtmlFormatter(nowrap=True)


def highlighted(source: str) -> Markup:
    if len(source) > LONGEST_HIGHLIGHTED:
        return Markup.escape(source)
    return Markup(highlight(source, LEXER, FORMATTER))


TEMPLATES = Environment(
    loader=PackageLoader("boostlab"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["highlighted"] = highlighted
TEMPLATES.filters["sentence"] = lambda text: Markup(as_html(text))
TEMPLATES.filters["number"] = lambda value: f"{round(value, 2):g}"

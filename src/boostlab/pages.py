"""What all of boostlab's web pages share: escaping by default, and highlighted code."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from boostlab.kit.notebook import as_html

LONGEST_HIGHLIGHTED = 10_000  # longer code is shown plain; the lexer can be slow on odd text
LEXER, FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)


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

"""Templates compiled to plainer Python than Jinja's own, which allows for things that we don't use.

No function is passed the context, so a call is only a call.
"""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup


def escaped(value: object) -> str:
    """As `markupsafe.escape`, which spends most of its time making the answer a `Markup`."""
    if type(value) is Markup:
        return value
    if type(value) is not str:
        if type(value) is int:
            return str(value)
        if hasattr(value, "__html__"):
            return str(value.__html__())
        value = str(value)
    if not value:
        return value
    text = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("'", "&#39;").replace('"', "&#34;")


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        for output in node.find_all(nodes.Output):
            for each in output.nodes:
                # Or each `{{ "a" if b }}` would make an undefined value, only to print nothing.
                while isinstance(each, nodes.CondExpr):
                    each.expr2 = each.expr2 or nodes.Const("")
                    each = each.expr2
        super().visit_Template(node, frame)
        self.writeline("from operator import call")  # untranslated: Python
        self.writeline(f"from {__name__} import escaped as escape")  # untranslated: Python

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

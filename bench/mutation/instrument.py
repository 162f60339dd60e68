"""Puts a switch for every mutant into a module as it is imported. No file is changed."""

import ast
import re
import sys
from collections import Counter
from copy import deepcopy
from importlib.machinery import PathFinder, SourceFileLoader
from typing import NamedTuple

from bench.mutation import probes

_SHIFTED = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_REFUSES = re.compile(r"_?(require|refuse|verify|check)(_|$)")
_MESSAGES = {"Fault", "Objection", "Outcome", "RefusedError", "VellumError", "ask", "listed"}
_WORDING = {"cause", "fix", "issue", "remedy", "said", "where", "why"}


class Mutant(NamedTuple):
    file: str
    function: str
    change: str
    line: int

    @property
    def name(self):
        return f"{self.function}: {self.change}"

    @property
    def key(self):
        """The same for as long as the condition is, wherever in its function it moves."""
        return f"{self.file} {self.name}"


def _called(node):
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _is_words(node):
    return isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and " " in str(node.value)
    )


def _is_wording(node):
    match node:
        case ast.IfExp(body=one, orelse=other):
            return _is_words(one) or _is_words(other)
        case ast.Assign(targets=[ast.Name(id=name)]):
            return name in _WORDING
    return isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert)


def _is_default(node):
    """As in `name or ""`."""
    return isinstance(node.values[-1], ast.Constant | ast.List | ast.Tuple | ast.Dict)


def _is_refusal(node):
    if isinstance(node, ast.If):
        return any(isinstance(statement, ast.Raise) for statement in node.body)
    return isinstance(node, ast.Expr) and bool(_REFUSES.match(_called(node.value)))


def _is_rule_list(node):
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Tuple() | ast.List()):
            return name.endswith("_RULES")
    return False


def _lazily(node):
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), node)


def _spell_out_super(function):
    """A bare `super()` would fail inside the lambda that a probe is given."""
    for node in ast.walk(function):
        match node:
            case ast.Call(func=ast.Name(id="super"), args=[]):
                names = ("__class__", function.args.args[0].arg)
                node.args = [ast.Name(name, ast.Load()) for name in names]


def _short(node):
    text = ast.unparse(node)
    return text if len(text) <= 70 else f"{text[:69]}…"


class Instrumenter(ast.NodeTransformer):
    def __init__(self, file, refusals_only, describing):
        self.file, self.refusals_only, self.describing = file, refusals_only, describing
        self.mutants, self._function, self._seen = [], "", Counter()

    def _probe(self, kind, node, change, *arguments):
        self._seen[self._function, change] += 1
        if (count := self._seen[self._function, change]) > 1:
            change += f" #{count}"
        self.mutants.append(mutant := Mutant(self.file, self._function, change, node.lineno))
        given = [a if isinstance(a, ast.AST) else ast.Constant(a) for a in (mutant.key, *arguments)]
        function = ast.Attribute(ast.Name("_probes", ast.Load()), kind, ast.Load())
        return ast.copy_location(ast.Call(function, given, []), node)

    def visit(self, node):
        if _is_wording(node) or getattr(node, "name", "") in self.describing:
            return node
        if self.refusals_only and _is_refusal(node):
            self.refusals_only = False
            node = super().visit(node)
            self.refusals_only = True
            return node
        if isinstance(node, ast.FunctionDef):
            outer, self._function = self._function, self._function or node.name
            node.body = [self.visit(statement) for statement in node.body]
            self._function = outer
            _spell_out_super(node)
            return node
        if self._function and not self.refusals_only:
            return super().visit(node)
        if _is_rule_list(node):
            return self._rules(node)
        return self.generic_visit(node)

    def _rules(self, node):
        self._function = node.targets[0].id
        node.value.elts = [
            self._probe("listed_rule", rule, f"without {_short(rule)}", rule)
            for rule in node.value.elts
        ]
        self._function = ""
        return node

    def _decision(self, node):
        """A condition that is held true and held false, less what its operands' mutants cover."""
        text, inner = _short(node), self._condition(deepcopy(node))
        outcomes = [isinstance(node.op, ast.Or)] if isinstance(node, ast.BoolOp) else [True, False]
        for outcome in outcomes:
            change = f"{'always' if outcome else 'never'} {text}"
            inner = self._probe("forced", node, change, inner, outcome)
        return inner

    def _condition(self, node, *, gives_value=False):
        match node:
            case ast.BoolOp(op=op, values=values):
                neutral, word, made = isinstance(op, ast.And), type(op).__name__.lower(), []
                for index, value in enumerate(values):
                    later = deepcopy(values[index + 1 :])
                    rest = ast.BoolOp(op, later) if later[1:] else next(iter(later), None)
                    rest = _lazily(rest) if rest and (neutral or not gives_value) else None
                    change = f"without `{word} {_short(value)}`"
                    inner = self._condition(deepcopy(value))
                    made.append(self._probe("operand", value, change, inner, neutral, rest))
                node.values = made
                return node
            case ast.UnaryOp(op=ast.Not()):
                node.operand = self._condition(node.operand)
                return node
            case ast.Compare():
                others = list(_other_comparisons(node))
                inner = self.generic_visit(node)
                for change, other in others:
                    inner = self._probe("compared", node, change, inner, _lazily(other))
                return inner
        return self.visit(node)

    def visit_If(self, node):
        test, node.test = node.test, ast.Constant(True)
        self.generic_visit(node).test = self._decision(test)
        return node

    def visit_IfExp(self, node):
        return self.visit_If(node)

    def visit_comprehension(self, node):
        node.iter = self.visit(node.iter)
        node.ifs = [self._decision(test) for test in node.ifs]
        return node

    def visit_BoolOp(self, node):
        if _is_default(node) or any(map(_is_words, node.values)):
            return self.generic_visit(node)
        return self._condition(node, gives_value=True)

    def visit_Compare(self, node):
        return self._decision(node)

    def visit_UnaryOp(self, node):
        return self._decision(node) if isinstance(node.op, ast.Not) else self.generic_visit(node)

    def _part(self, node):
        change = f"without {_short(node)}"
        return self._probe("part", node, change, self.visit(node))

    def visit_YieldFrom(self, node):
        node.value = self._part(node.value)
        return node

    def visit_List(self, node):
        spread = isinstance(node.ctx, ast.Load) and len(node.elts) > 1
        for index, item in enumerate(node.elts):
            if spread and isinstance(item, ast.Starred):
                item.value = self._part(item.value)
            else:
                node.elts[index] = self.visit(item)
        return node

    def visit_Tuple(self, node):
        return self.visit_List(node)

    def visit_BinOp(self, node):
        if isinstance(node.op, ast.Add) and all(map(_is_rule_call, (node.left, node.right))):
            node.left, node.right = self._part(node.left), self._part(node.right)
            return node
        return self.generic_visit(node)

    def visit_AugAssign(self, node):
        is_list = _is_rule_call(node.value) or isinstance(node.value, ast.ListComp)
        node.value = self._part(node.value) if is_list else self.visit(node.value)
        return node

    def visit_Call(self, node):
        if _called(node) in _MESSAGES:
            node.keywords = [self.visit(keyword) for keyword in node.keywords]
            return node
        if _called(node) == "Check":
            change = f"pass the check {_short(node.args[0])}"
            return self._probe("check", node, change, self.generic_visit(node))
        return self.generic_visit(node)

    def visit_Expr(self, node):
        if not _is_refusal(node):
            return self.generic_visit(node)
        change = f"without {_short(node)}"
        node.value = self._probe("refusal", node, change, _lazily(node.value))
        return node


def _is_rule_call(node):
    return "_" in _called(node) or _called(node) == "placeholder"


def _other_comparisons(node):
    for index, op in enumerate(node.ops):
        if type(op) in _SHIFTED:
            other = deepcopy(node)
            other.ops[index] = _SHIFTED[type(op)]()
            yield f"shift to {_short(other)}", other
    choices = node.comparators[-1]
    if isinstance(node.ops[-1], ast.In | ast.NotIn) and isinstance(choices, ast.Tuple):
        for index, choice in enumerate(choices.elts):
            other = deepcopy(node)
            del other.comparators[-1].elts[index]
            yield f"without {_short(choice)} in {_short(node)}", other


def install(root, files, describing):
    """Instruments these files, given as {path: refusals only}, and returns their mutants."""
    trees, mutants = {}, []
    for file, refusals_only in files.items():
        instrumenter = Instrumenter(file, refusals_only, describing)
        tree = instrumenter.visit(ast.parse((root / file).read_bytes()))
        trees[str(root / file)] = ast.fix_missing_locations(tree)
        mutants += sorted(instrumenter.mutants, key=lambda mutant: mutant.line)

    class Loader(SourceFileLoader):
        def exec_module(self, module):
            module._probes = probes
            exec(compile(trees[self.path], self.path, "exec"), vars(module))

    class Finder(PathFinder):
        @classmethod
        def find_spec(cls, name, path=None, target=None):
            spec = super().find_spec(name, path, target) if name.startswith("vellum.") else None
            if spec and spec.origin in trees:
                spec.loader = Loader(name, spec.origin)
            return spec

    sys.meta_path.insert(0, Finder)
    return mutants

"""Runs the part of GraphQL that our queries use: arguments, variables, aliases and inline fragments.

An object is a dict with a `__typename`. A field that takes arguments is a function. An unknown field,
argument or variable is an error, and so is a variable that is declared and not used.
"""

import inspect
import re

TOKEN = re.compile(r"\.\.\.|\$?\w+|[^\s,]")


class GraphQLError(Exception):
    pass


def execute(document, variables, *, query, mutation):
    """Return the data for a document. `query` and `mutation` are the root objects."""
    header, brace, body = document.partition("{")
    declared = dict(re.findall(r"\$(\w+): \w+(!?)", header))
    if not set(variables) <= set(declared) == set(re.findall(r"\$(\w+)", body)):
        raise GraphQLError("The variables that are given, declared and used differ.")
    if missing := [name for name, required in declared.items() if required and variables.get(name) is None]:
        raise GraphQLError(f"Variable ${missing[0]} was provided invalid value")
    selections = Parser(brace + body, variables).selections()
    return select(mutation if header.strip().startswith("mutation") else query, selections)


class Parser:
    def __init__(self, text, variables):
        self.tokens, self.variables = TOKEN.findall(text), variables

    def take(self, token):
        """Remove the next token if it is this one, and say whether it was."""
        return self.tokens[0] == token and bool(self.tokens.pop(0))

    def selections(self):
        """Parse `{ ... }` into (key, field, arguments, selections). A fragment is (None, type, ...)."""
        if not self.take("{"):
            return None
        found = []
        while not self.take("}"):
            if self.take("...") and self.take("on"):
                found.append((None, self.tokens.pop(0), {}, self.selections()))
                continue
            key = self.tokens.pop(0)
            field = self.tokens.pop(0) if self.take(":") else key
            found.append((key, field, self.pairs(")") if self.take("(") else {}, self.selections()))
        return found

    def pairs(self, end):
        found = {}
        while not self.take(end):
            name, _colon = self.tokens.pop(0), self.tokens.pop(0)
            found[name] = self.value()
        return found

    def value(self):
        if self.take("{"):
            return self.pairs("}")
        token = self.tokens.pop(0)
        if token.startswith("$"):
            return self.variables.get(token[1:])
        return int(token) if token.isdigit() else {"true": True, "false": False}.get(token, token)


def select(value, selections):
    if value is None:
        return None
    if isinstance(value, list):
        return [select(item, selections) for item in value]
    if isinstance(value, dict) != bool(selections):
        raise GraphQLError("An object needs a selection, and a scalar takes none.")
    if not selections:
        return value
    result = {}
    for key, field, arguments, inner in selections:
        if key:
            result[key] = select(resolve(value, field, arguments), inner)
        elif value["__typename"] == field:
            result |= select(value, inner)
    return result


def resolve(value, field, arguments):
    if field not in value:
        raise GraphQLError(f"Field '{field}' doesn't exist on type '{value['__typename']}'")
    return call(value[field] if callable(value[field]) else lambda: value[field], arguments)


def call(function, arguments):
    """Call a function whose parameters are the arguments that a field, or an input object, accepts."""
    try:
        inspect.signature(function).bind(**arguments)
    except TypeError as error:
        raise GraphQLError(f"Wrong arguments: {error}") from None
    return function(**arguments)

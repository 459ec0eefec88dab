"""Spells the types, bounds and functions of rustdoc's JSON as Rust."""


def tagged(value):
    """The variant and the payload of an enum, as serde writes one."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts):
    return f"<{', '.join(parts)}>" if parts else ""


class Signatures:
    def __init__(self, name_of):
        self.name_of = name_of

    def type(self, value):
        match tagged(value):
            case "resolved_path", path:
                return self.path(path)
            case "primitive", "never":
                return "!"
            case "generic" | "primitive", name:
                return name
            case "infer", _:
                return "_"
            case "tuple", [only]:
                return f"({self.type(only)},)"
            case "tuple", types:
                return f"({self.types(types)})"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", to:
                lifetime = f"{to['lifetime']} " if to["lifetime"] else ""
                return f"&{lifetime}{'mut ' * to['is_mutable']}{self.type(to['type'])}"
            case "raw_pointer", to:
                return f"*{'mut' if to['is_mutable'] else 'const'} {self.type(to['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dyn:
                traits = [self.binder(each) + self.path(each["trait"]) for each in dyn["traits"]]
                return "dyn " + " + ".join(traits + ([dyn["lifetime"]] if dyn["lifetime"] else []))
            case "function_pointer", function:
                inputs = self.types(input for _, input in function["sig"]["inputs"])
                return f"{self.binder(function)}{self.keyword(function)}({inputs}){self.output(function['sig'])}"
            case "qualified_path", path:
                owner = self.type(path["self_type"])
                if path["trait"] and path["trait"]["path"]:
                    owner = f"<{owner} as {self.path(path['trait'])}>"
                return f"{owner}::{path['name']}{self.arguments(path['args'])}"
        raise NotImplementedError(f"the type {value}")

    def types(self, values):
        return ", ".join(map(self.type, values))

    def path(self, path):
        return self.name_of(path["id"], path["path"]) + self.arguments(path["args"])

    def arguments(self, value):
        if value is None:
            return ""
        match tagged(value):
            case "angle_bracketed", inside:
                return angled([*map(self.term, inside["args"]), *map(self.constraint, inside["constraints"])])
            case "parenthesized", call:
                return f"({self.types(call['inputs'])}){self.output(call)}"
        raise NotImplementedError(f"the arguments {value}")

    def term(self, value):
        match tagged(value):
            case "type", type:
                return self.type(type)
            case "lifetime" | "param", name:
                return name
            case "const" | "constant", constant:
                return constant["expr"]
        raise NotImplementedError(f"the argument {value}")

    def constraint(self, value):
        kind, right = tagged(value["binding"])
        right = f" = {self.term(right)}" if kind == "equality" else f": {self.bounds(right)}"
        return value["name"] + self.arguments(value["args"]) + right

    def bound(self, value):
        match tagged(value):
            case "trait_bound", bound:
                return self.binder(bound) + "?" * (bound["modifier"] == "maybe") + self.path(bound["trait"])
            case "outlives", lifetime:
                return lifetime
            case "use", captured:
                return f"use<{', '.join(map(self.term, captured))}>"
        raise NotImplementedError(f"the bound {value}")

    def bounds(self, values):
        return " + ".join(map(self.bound, values))

    def bounded(self, values):
        return f": {self.bounds(values)}" if values else ""

    def binder(self, holder):
        names = [parameter["name"] for parameter in holder["generic_params"]]
        return f"for{angled(names)} " if names else ""

    def parameters(self, generics):
        parts = []
        for parameter in generics["params"]:
            name = parameter["name"]
            match tagged(parameter["kind"]):
                case "lifetime", {"outlives": outlives}:
                    parts.append(name + (f": {' + '.join(outlives)}" if outlives else ""))
                case "type", {"is_synthetic": False, "bounds": bounds, "default": default}:
                    parts.append(name + self.bounded(bounds) + (f" = {self.type(default)}" if default else ""))
                case "const", {"type": type, "default": default}:
                    parts.append(f"const {name}: {self.type(type)}" + (f" = {default}" if default else ""))
        return angled(parts)

    def where(self, generics):
        parts = []
        for predicate in generics["where_predicates"]:
            match tagged(predicate):
                case "bound_predicate", bound:
                    parts.append(self.binder(bound) + self.type(bound["type"]) + self.bounded(bound["bounds"]))
                case "lifetime_predicate", bound:
                    parts.append(f"{bound['lifetime']}: {' + '.join(bound['outlives'])}")
                case _:
                    raise NotImplementedError(f"the predicate {predicate}")
        return f" where {', '.join(parts)}" if parts else ""

    def keyword(self, function):
        header = function["header"]
        words = [word for word in ("const", "async", "unsafe") if header[f"is_{word}"]]
        if header["abi"] != "Rust":
            words.append(f'extern "{tagged(header["abi"])[0]}"')
        return " ".join([*words, "fn"])

    def output(self, signature):
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def input(self, name, type):
        type = self.type(type)
        if name == "self" and type.endswith("Self"):
            return type.removesuffix("Self") + "self"
        return f"{name}: {type}"

    def function(self, function):
        generics, signature = function["generics"], function["sig"]
        inputs = ", ".join(self.input(*input) for input in signature["inputs"])
        head = self.keyword(function) + self.parameters(generics)
        return f"{head}({inputs}){self.output(signature)}{self.where(generics)}"

"""Turns rustdoc's JSON for a set of crates into lines of text, one for each public item."""

import re
from collections import defaultdict

from signatures import Signatures, tagged

STANDARD = {"alloc", "core", "std"}
# Names that say too little without their module, such as `io::Error`.
AMBIGUOUS = {"Error", "Result", "Iter", "IterMut", "IntoIter", "Write"}
# What a type that lacks one of these cannot do matters to games. The other automatic traits are noise.
AUTOMATIC = {"Send", "Sync"}
# The derives' attributes that change how data files are read, or what adding a component does.
DERIVE_ATTRIBUTE = re.compile(r"#\[(data|component|event)\b")


def kind_of(item):
    return tagged(item["inner"])[0]


def body_of(item):
    return tagged(item["inner"])[1]


def attributes(item):
    found = ["#[deprecated]"] if item["deprecation"] else []
    for kind, text in map(tagged, item["attrs"]):
        if kind == "non_exhaustive":
            found.append("#[non_exhaustive]")
        elif kind == "repr":
            found.append(f"#[repr({text['int'] or text['kind']})]")
        elif kind == "other" and DERIVE_ATTRIBUTE.match(text):
            found.append(" ".join(text.split()))
        elif kind == "other" and "CfgTrace" in text:
            if features := re.findall(r'"feature",\s+value:\s+Some\("(.+?)"\)', text):
                found.append(f"#[feature {(' or ' if 'Any(' in text else ' and ').join(features)}]")
    return "".join(f" {attribute}" for attribute in found)


def without_lifetimes(type):
    return re.sub(r"<'\w+(, '\w+)*>$", "", type)


class Crate:
    def __init__(self, document, crates):
        """`crates` holds every crate of the listing by name. It must be complete before `lines` is called."""
        self.crates = crates
        self.items = {int(id): item for id, item in document["index"].items()}
        # Where an item is defined, which is the same in every crate's JSON. A system is both a module and a function.
        self.origins = {int(id): (*entry["path"], entry["kind"]) for id, entry in document["paths"].items()}
        root = self.items[document["root"]]
        self.spell = Signatures(self.name_of)

        self.exports = list(self.walk(root, ()))
        self.homes = {}
        for path, item, _ in sorted(self.exports, key=lambda e: ("prelude" in e[0][:-1], len(e[0]), e[0])):
            if kind_of(item) != "use":
                self.homes.setdefault(item["id"], "::".join(path))
        self.homes_by_origin = {self.origins[id]: home for id, home in self.homes.items() if id in self.origins}

    def walk(self, module, parent):
        """Each public path, with its item (or the `use` of another crate's) and the item that puts it there."""
        for entry in map(self.items.get, body_of(module)["items"]):
            item, name = entry, entry["name"]
            if kind_of(entry) == "use":
                use = body_of(entry)
                target = self.items.get(use["id"])
                name = "*" if use["is_glob"] else use["name"]
                if target and target["crate_id"] == 0:
                    item = target
                    if use["is_glob"] and kind_of(target) == "module":
                        yield from self.walk(target, parent)
                        continue
                    if use["is_glob"]:
                        item = entry
            path = (*parent, name)
            yield path, item, entry
            if kind_of(item) == "module":
                yield from self.walk(item, path)

    def name_of(self, id, as_written):
        """Our own items go by their public paths, so moving one between private modules changes nothing."""
        if id in self.homes:
            return self.homes[id]
        if id not in self.origins:
            return f"hidden::{as_written.split('::')[-1]}"
        *path, kind = origin = self.origins[id]
        if len(path) == 1 or kind.startswith("proc_"):
            return "::".join(path)
        if path[0] in self.crates:
            home = self.crates[path[0]].homes_by_origin.get(origin)
            return f"{path[0]}::{home}" if home else f"hidden::{path[-1]}"
        if path[0] not in STANDARD:
            return f"{path[0]}::{path[-1]}"
        return f"{path[1]}::{path[-1]}" if path[-1] in AMBIGUOUS and path[1] != "result" else path[-1]

    def lines(self):
        """Pairs of a path and what is there."""
        for path, item, entry in self.exports:
            path = "::".join(path)
            gate = attributes(entry) if entry is not item else ""
            if kind_of(item) == "use":
                use = body_of(item)
                source = self.name_of(use["id"], use["source"]) if use["id"] in self.origins else use["source"]
                yield path, f"use {source}{'::*' * use['is_glob']}{attributes(item)}"
            elif path != self.homes[item["id"]]:
                yield path, f"use {self.homes[item['id']]}{gate}"
            else:
                yield path, self.declaration(item) + gate
                yield from self.members(path, item)
        yield from self.trait_impls()

    def members(self, path, item):
        body, ids = body_of(item), []
        match kind_of(item):
            case "struct" if "plain" in body["kind"]:
                ids = body["kind"]["plain"]["fields"]
            case "enum":
                ids = body["variants"]
            case "trait":
                ids = body["items"]
        for member in map(self.items.get, ids):
            separator = "." if kind_of(member) == "struct_field" else "::"
            duty = ""
            if kind_of(item) == "trait":
                default = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind_of(member)]
                duty = "provided " if body_of(member)[default] else "required "
            yield path + separator + member["name"], duty + self.declaration(member)

        blocks = body.get("impls", body.get("implementations", [])) if isinstance(body, dict) else []
        for block in (body_of(self.items[id]) for id in blocks):
            if block["trait"] is None:
                owner, generics = self.spell.type(block["for"]), block["generics"]
                header = f" in impl{self.spell.parameters(generics)} {owner}{self.spell.where(generics)}"
                header *= without_lifetimes(owner) != path
                for member in map(self.items.get, block["items"]):
                    yield f"{path}::{member['name']}", self.declaration(member) + header

    def declaration(self, item):
        spell, body = self.spell, body_of(item)
        generics = body.get("generics") if isinstance(body, dict) else None
        parameters, where = (spell.parameters(generics), spell.where(generics)) if generics else ("", "")
        match kind_of(item):
            case "module":
                text = "mod"
            case "function":
                text = spell.function(body)
            case "struct":
                text = f"struct{parameters}{self.shape(body['kind'], inline=False)}{where}"
            case "struct_field":
                text = spell.type(body)
            case "enum":
                text = f"enum{parameters}{where}" + " with hidden variants" * body["has_stripped_variants"]
            case "variant":
                value = f" = {body['discriminant']['value']}" if body["discriminant"] else ""
                text = f"variant{self.shape(body['kind'], inline=True)}{value}"
            case "trait":
                text = f"{'unsafe ' * body['is_unsafe']}trait{parameters}{spell.bounded(body['bounds'])}{where}"
                text += ", dyn compatible" * body["is_dyn_compatible"]
            case "type_alias" | "assoc_type":
                value = f" = {spell.type(body['type'])}" if body["type"] else ""
                text = f"type{parameters}{spell.bounded(body.get('bounds'))}{value}{where}"
            case "constant" | "assoc_const":
                text = f"const {spell.type(body['type'])}"
            case "static":
                text = f"static {'mut ' * body['is_mutable']}{spell.type(body['type'])}"
            case "macro":
                rules = re.findall(r"^    (\S.*?) => \{ \.\.\. \};", body, re.M | re.S)
                text = "macro " + " | ".join(" ".join(rule.split()) for rule in rules)
            case "proc_macro":
                text = f"macro {body['kind']}" + "".join(f" #[{helper}]" for helper in sorted(body["helpers"]))
            case kind:
                raise NotImplementedError(f"the {kind} {item['name']}")
        return text + attributes(item)

    def shape(self, kind, inline):
        """What follows the name of a struct or a variant. A struct's named fields get lines of their own."""
        match tagged(kind):
            case _, None:
                return ""
            case "tuple", ids:
                return f"({', '.join('_' if id is None else self.declaration(self.items[id]) for id in ids)})"
            case _, {"fields": ids, "has_stripped_fields": private}:
                fields = [f"{field['name']}: {self.declaration(field)}" for field in map(self.items.get, ids)]
                if not inline:
                    fields = ["public"] * bool(fields)
                return f" {{ {', '.join(fields + ['private'] * private)} }}"

    def trait_impls(self):
        """A line of traits for each of our types, and a line of other types for each of our traits."""
        groups = defaultdict(set)
        for item in self.items.values():
            block = body_of(item)
            if kind_of(item) != "impl" or item["crate_id"] != 0 or not block["trait"] or block["blanket_impl"]:
                continue
            trait, owner = self.spell.path(block["trait"]), self.spell.type(block["for"])
            home = self.homes.get(block["for"].get("resolved_path", {}).get("id"))
            if block["is_synthetic"]:
                if home and trait in AUTOMATIC and block["is_negative"]:
                    groups[home, "lacks"].add(trait)
                continue
            if trait == "StructuralPartialEq" or trait.startswith("hidden::") or owner.startswith("hidden::"):
                continue
            detail = self.impl_detail(block)
            if home:
                is_plain = without_lifetimes(owner) == home
                groups[home, "impl"].add(trait + f" for {owner}" * (not is_plain) + detail)
            elif block["trait"]["id"] in self.homes:
                arguments = self.spell.arguments(block["trait"]["args"])
                groups[self.homes[block["trait"]["id"]], "for"].add(f"{arguments} {owner}{detail}".lstrip())
            else:
                groups[owner, "impl"].add(trait + detail)
        for (path, word), entries in groups.items():
            simple = sorted(entry for entry in entries if " " not in entry)
            if simple:
                yield path, f"{word} {', '.join(simple)}"
            yield from ((path, f"{word} {entry}") for entry in entries if " " in entry)

    def impl_detail(self, block):
        """The associated types and the bounds of an impl of a trait."""
        types = [member for member in map(self.items.get, block["items"]) if kind_of(member) == "assoc_type"]
        types = sorted(f"{member['name']} = {self.spell.type(body_of(member)['type'])}" for member in types)
        parameters = self.spell.parameters(block["generics"])
        detail = f" {{ {', '.join(types)} }}" if types else ""
        return detail + f" given {parameters}" * (":" in parameters) + self.spell.where(block["generics"])

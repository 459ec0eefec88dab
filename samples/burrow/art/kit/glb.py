"""Writes binary glTF. Meshes have no normals, so they are shaded flat."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

from .mesh import Mesh
from .palette import LAMPLIGHT

COMPONENTS = {"B": 5121, "H": 5123, "I": 5125, "f": 5126}
SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963


class Material(NamedTuple):
    """Its base colour is that of the vertices, with their alpha if `blend`."""

    name: str
    roughness: float = 0.9
    metallic: float = 0.0
    emissive: tuple = None
    strength: float = 1.0
    blend: bool = False
    double_sided: bool = False

    def json(self):
        surface = {"metallicFactor": self.metallic, "roughnessFactor": self.roughness}
        entry = {"name": self.name, "pbrMetallicRoughness": surface}
        if self.emissive:
            entry["emissiveFactor"] = rounded(self.emissive[:3])
            entry["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": self.strength}}
        if self.blend:
            entry["alphaMode"] = "BLEND"
        if self.double_sided:
            entry["doubleSided"] = True
        return entry


PAINT = Material("Paint")
GLOW = Material("Glow", emissive=LAMPLIGHT, strength=3.0)


def rounded(values):
    """Drops the last digits and the sign of zero, which differ between maths libraries."""
    return tuple(round(value, 5) + 0.0 for value in values)


def write_model(path, parts):
    """Writes a file of one node. `parts` is as for `Glb.mesh`."""
    model = Glb()
    model.node(Path(path).stem, parts)
    model.write(path)


class Glb:
    def __init__(self):
        self.data = bytearray()
        self.roots = []
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": self.roots}]}
        self.materials = {}
        self.accessors = {}
        self.joints = {}

    def _add(self, kind, entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def _accessor(self, rows, code, target=None, normalized=False, bounded=False):
        width = len(rows[0])
        layout = struct.Struct(f"<{width}{code}")
        packed = b"".join(layout.pack(*row) for row in rows)
        key = (packed, layout.format, target, normalized, bounded)
        if key not in self.accessors:
            view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
            self.data += packed + bytes(-len(packed) % 4)
            entry = {
                "bufferView": self._add("bufferViews", view | ({"target": target} if target else {})),
                "componentType": COMPONENTS[code],
                "count": len(rows),
                "type": SHAPES[width],
            }
            if normalized:
                entry["normalized"] = True
            if bounded:
                columns = list(zip(*layout.iter_unpack(packed)))
                entry |= {"min": list(map(min, columns)), "max": list(map(max, columns))}
            self.accessors[key] = self._add("accessors", entry)
        return self.accessors[key]

    def _vertex(self, corner):
        vertex = (rounded(corner.position), tuple(round(min(1, max(0, c)) * 65535) for c in corner.colour))
        if not corner.weights:
            return vertex
        heaviest = sorted(corner.weights, key=lambda pair: -pair[1])[:4]
        total = sum(weight for _, weight in heaviest)
        weights = [round(255 * weight / total) for _, weight in heaviest]
        weights[0] += 255 - sum(weights)
        unused = (0,) * (4 - len(heaviest))
        return (*vertex, (*(self.joints[name] for name, _ in heaviest), *unused), (*weights, *unused))

    def _primitive(self, mesh, material):
        seen = {}
        indices = [(seen.setdefault(self._vertex(c), len(seen)),) for t in mesh.triangles for c in t]
        positions, colours, *skin = zip(*seen, strict=True)
        attributes = {
            "POSITION": self._accessor(positions, "f", VERTICES, bounded=True),
            "COLOR_0": self._accessor(colours, "H", VERTICES, normalized=True),
        }
        if skin:
            attributes["JOINTS_0"] = self._accessor(skin[0], "B", VERTICES)
            attributes["WEIGHTS_0"] = self._accessor(skin[1], "B", VERTICES, normalized=True)
        if material not in self.materials:
            self.materials[material] = self._add("materials", material.json())
        return {
            "attributes": attributes,
            "indices": self._accessor(indices, "H" if len(seen) < 65535 else "I", INDICES),
            "material": self.materials[material],
        }

    def mesh(self, name, parts):
        """Adds a `Mesh`, or a list of (mesh, material), and gives an index that any number of nodes may place."""
        parts = [(parts, PAINT)] if isinstance(parts, Mesh) else parts
        return self._add("meshes", {"name": name, "primitives": [self._primitive(*part) for part in parts]})

    def node(self, name, mesh=None, at=None, rotation=None, scale=None, parent=None, skin=None, extras=None):
        """Adds a node and gives its index. `mesh` is what `Glb.mesh` takes or gives, and `rotation` a quaternion."""
        if isinstance(scale, (int, float)):
            scale = (scale,) * 3
        entry = {
            "name": name,
            "mesh": self.mesh(name, mesh) if isinstance(mesh, (Mesh, list)) else mesh,
            "translation": at and rounded(at),
            "rotation": rotation and rounded(rotation),
            "scale": scale and rounded(scale),
            "skin": skin,
            "extras": extras,
        }
        index = self._add("nodes", {key: value for key, value in entry.items() if value is not None})
        (self.roots if parent is None else self.json["nodes"][parent].setdefault("children", [])).append(index)
        return index

    def skin(self, name, joints):
        """Takes (node, place in the model) for bones that rest unturned. Add it before the meshes that it bends."""
        self.joints = {self.json["nodes"][node]["name"]: index for index, (node, _) in enumerate(joints)}
        binds = [rounded((1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)) for _, (x, y, z) in joints]
        nodes = [node for node, _ in joints]
        return self._add("skins", {"name": name, "joints": nodes, "inverseBindMatrices": self._accessor(binds, "f")})

    def clip(self, name, channels):
        """Takes (node, "translation" or "rotation" or "scale", times, values) for each linear channel."""
        entry = {"name": name, "samplers": [], "channels": []}
        for index, (node, path, times, values) in enumerate(channels):
            keys = self._accessor([rounded([time]) for time in times], "f", bounded=True)
            entry["samplers"].append({"input": keys, "output": self._accessor(list(map(rounded, values)), "f")})
            entry["channels"].append({"sampler": index, "target": {"node": node, "path": path}})
        self._add("animations", entry)

    def write(self, path):
        document = self.json | {"buffers": [{"byteLength": len(self.data)}]}
        if any(material.emissive for material in self.materials):
            document["extensionsUsed"] = ["KHR_materials_emissive_strength"]
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        )
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)

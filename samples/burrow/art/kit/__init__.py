"""What every model is made with: shapes, colours and a GLB writer.

    trunk = frustum(0.3, 0.2, 2.0, palette.BARK)
    crown = icosphere(1.2, palette.LEAF).jitter(0.15).mottle(0.08).move(0, 2.8, 0)
    model = Glb()
    model.node("tree", trunk + crown)
    model.write(folder / "tree.glb")

Lengths are in metres and angles in degrees. Y is up, and a model faces -Z.
"""

from . import palette, vector
from .glb import GLOW, PAINT, Glb, Material, write_model
from .mesh import Corner, Mesh, merge
from .palette import mix, rgb, shade
from .shapes import ball, beam, box, cone, frustum, icosphere, lathe, loft, polygon, prism, rod, torus, tube

from: ../models/hedge.glb
Collider: {shape: {Cuboid: {size: [4, 2.2, 1.2]}}, offset: [0, 1.1, 0]}

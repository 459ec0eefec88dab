from: ../models/fence.glb
Collider: {shape: {Cuboid: {size: [4, 1, 0.2]}}, offset: [0, 0.5, 0], layer: slim}

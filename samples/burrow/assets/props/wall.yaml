from: ../models/wall.glb
Collider: {shape: {Cuboid: {size: [4, 8, 0.8]}}, offset: [0, 4, 0]}

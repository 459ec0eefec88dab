from: ../models/tent.glb
Collider: {shape: {Cuboid: {size: [3.4, 2.6, 3.4]}}, offset: [0, 1.3, 0]}

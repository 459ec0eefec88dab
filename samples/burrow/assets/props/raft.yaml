from: ../models/raft.glb
Body: Kinematic
Collider: {shape: {Cuboid: {size: [3, 0.4, 3]}}, offset: [0, -0.2, 0], layer: slim}

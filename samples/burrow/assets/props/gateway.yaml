from: ../models/gateway.glb
Collider: {shape: {Cuboid: {size: [6.4, 0.8, 1.2]}}, offset: [0, 3.8, 0]}

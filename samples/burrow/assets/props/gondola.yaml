# It hangs level from the body above it, by its own weight.
from: ../models/gondola.glb
Body: {mass: 500, angular_damping: 4, solver_iterations: 24, can_sleep: false}
Collider: {shape: {Cuboid: {size: [2.2, 0.15, 2]}}, offset: [0, -1.975, 0], layer: slim}
Joint: {kind: Revolute, axis: [0, 0, 1]}

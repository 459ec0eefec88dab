from: ../models/wall.glb
Collider: {shape: {Cuboid: {size: [4, 2.6, 0.8]}}, offset: [0, 1.3, 0]}
children:
  # It stops a hare who jumps from a crate, and lets the camera through.
  above: {Collider: {shape: {Cuboid: {size: [4, 4, 0.8]}}, offset: [0, 4.6, 0], layer: slim}}

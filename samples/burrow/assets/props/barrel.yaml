from: ../models/barrel.glb
Collider: {shape: {Cylinder: {radius: 0.45, height: 1.1}}, offset: [0, 0.55, 0], layer: slim}

from: ../models/stump.glb
Collider: {shape: {Cylinder: {radius: 0.6, height: 0.6}}, offset: [0, 0.3, 0], layer: slim}

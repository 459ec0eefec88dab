from: ../models/haystack.glb
Collider: {shape: {Cylinder: {radius: 1.2, height: 2.2}}, offset: [0, 1.1, 0]}

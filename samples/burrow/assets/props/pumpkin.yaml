from: [../models/pumpkin.glb, loose.yaml]
Body: {mass: 25, linear_damping: 2.5, angular_damping: 4}
Collider: {shape: {Sphere: {radius: 0.55}}}

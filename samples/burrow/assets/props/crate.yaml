from: [../models/crate.glb, loose.yaml]
Body: {mass: 35, locked_rotation: [x, y, z]}
Collider: {shape: {Cuboid: {size: 1.2}}, friction: 0.7}

Loose:
MeshRenderer: {mesh: Cuboid, material: {roughness: 0.45}}
Collider: {shape: Cuboid, density: 150}
Body: {linear_damping: 0.1, angular_damping: 1.2}

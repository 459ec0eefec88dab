# A solid metre cube, to be scaled.
Collider:
MeshRenderer: {material: {roughness: 0.9}}
Tint: "#e9e2d0"

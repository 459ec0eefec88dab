# A solid metre cube, to be scaled.
Body: {kind: Static}
Collider:
MeshRenderer: {material: {base_color: "#d9c7a3", roughness: 0.9}}

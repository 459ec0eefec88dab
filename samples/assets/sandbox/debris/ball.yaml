from: box.yaml
MeshRenderer: {mesh: &ball {Sphere: {radius: 0.55}}}
Collider: {shape: *ball, restitution: 0.5}

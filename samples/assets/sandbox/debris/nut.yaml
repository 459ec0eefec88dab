from: box.yaml
MeshRenderer: {mesh: &nut {Prism: {sides: 6, radius: 0.7, height: 0.6}}}
Collider: {shape: {Convex: *nut}}

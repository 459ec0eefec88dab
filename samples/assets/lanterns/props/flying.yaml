from: paper.yaml
remove: PointLight # It would reach nothing up there.
MeshRenderer:
  mesh: {Capsule: {radius: 0.26, height: 0.7}}
  material: {parameters: {red: 0, wander: 1.2, taper: 0.7}, bounds_margin: 2.5}

# What all lanterns share: a shade that glows, and the lamp in it.
NoShadow:
PointLight: {color: "#ff9440", intensity: 0.6, range: 3.5}
MeshRenderer:
  mesh: Sphere
  material: {shader: ../shaders/paper.wgsl, base_color: "#301008", roughness: 1, bounds_margin: 0.1}

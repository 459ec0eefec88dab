Body: {mass: 12}
Collider: {layer: loose}
MeshRenderer: {mesh: {Cuboid: {size: 0.96}}, material: {base_color: "#d9a45b", roughness: 0.9}}
children:
  lid:
    MeshRenderer: &band {mesh: {Cuboid: {size: [1, 0.14, 1]}}, material: {base_color: "#a5713c", roughness: 0.9}}
    Transform: {translation: [0, 0.43, 0]}
  base: {MeshRenderer: *band, Transform: {translation: [0, -0.43, 0]}}
  strap: {MeshRenderer: *band, Transform: {rotation: {roll: 90}, scale: 0.99}}

# A bronze lamp, whose frame throws shadows.
children:
  foot: {MeshRenderer: {mesh: {Prism: {radius: 0.3, height: 0.24}}, material: &stone {base_color: "#8a8580", roughness: 0.8}}}
  belly:
    Transform: {translation: [0, 0.33, 0]}
    MeshRenderer: {mesh: {Sphere: {radius: 0.24}}, material: &bronze {base_color: "#e8a858", metallic: 1, roughness: 0.25}}
  stem: {Transform: {translation: [0, 0.7, 0]}, MeshRenderer: {mesh: {Cylinder: {radius: 0.05, height: 0.4}}, material: *bronze}}
  dish: {Transform: {translation: [0, 0.9, 0]}, MeshRenderer: {mesh: {Cylinder: {radius: 0.17, height: 0.03}}, material: *bronze}}
  shade:
    from: paper.yaml
    Transform: {translation: [0, 1.1, 0], scale: [0.26, 0.38, 0.26]}
    MeshRenderer: {mesh: Cylinder, material: {parameters: {red: 0}}}
    PointLight: {intensity: 3, range: 6, casts_shadows: true}
  north: {Transform: {translation: [0.11, 1.1, 0.11]}, MeshRenderer: &bar {mesh: {Cuboid: {size: [0.025, 0.4, 0.025]}}, material: *bronze}}
  east: {Transform: {translation: [0.11, 1.1, -0.11]}, MeshRenderer: *bar}
  south: {Transform: {translation: [-0.11, 1.1, -0.11]}, MeshRenderer: *bar}
  west: {Transform: {translation: [-0.11, 1.1, 0.11]}, MeshRenderer: *bar}
  hood: {Transform: {translation: [0, 1.33, 0], scale: [0.56, 0.13, 0.56]}, MeshRenderer: {mesh: Sphere, material: *bronze}}
  knob: {Transform: {translation: [0, 1.43, 0], scale: 0.1}, MeshRenderer: {mesh: Sphere, material: *bronze}}

# It looks down -Z.
Transform:
children:
  body:
    Transform: {translation: [0, 0.62, 0], scale: [0.5, 0.5, 1.3]}
    MeshRenderer: &coat {mesh: Sphere, material: {base_color: "#e06a1c", roughness: 1}}
  head: {Transform: {translation: [0, 0.9, -0.68], scale: 0.42}, MeshRenderer: *coat}
  snout: {Transform: {translation: [0, 0.83, -0.92], scale: [0.17, 0.15, 0.42]}, MeshRenderer: &tip {mesh: Sphere, material: {base_color: "#f0e6d6", roughness: 1}}}
  left ear: {Transform: {translation: [-0.12, 1.13, -0.64], scale: [0.13, 0.28, 0.1]}, MeshRenderer: *coat}
  right ear: {Transform: {translation: [0.12, 1.13, -0.64], scale: [0.13, 0.28, 0.1]}, MeshRenderer: *coat}
  left eye: {Transform: {translation: [-0.11, 0.96, -0.84], scale: 0.06}, MeshRenderer: &eye {mesh: Sphere, material: {base_color: "#fff080", unlit: true}}}
  right eye: {Transform: {translation: [0.11, 0.96, -0.84], scale: 0.06}, MeshRenderer: *eye}
  brush: {Transform: {translation: [0, 0.66, 0.95], scale: [0.3, 0.3, 0.85]}, MeshRenderer: *coat}
  brush tip: {Transform: {translation: [0, 0.66, 1.3], scale: [0.2, 0.2, 0.3]}, MeshRenderer: *tip}
  leg 1: {Transform: {translation: [-0.13, 0.25, -0.38]}, MeshRenderer: &leg {mesh: {Cylinder: {radius: 0.05, height: 0.5}}, material: {base_color: "#2a1a12"}}}
  leg 2: {Transform: {translation: [0.13, 0.25, -0.32]}, MeshRenderer: *leg}
  leg 3: {Transform: {translation: [-0.13, 0.25, 0.32]}, MeshRenderer: *leg}
  leg 4: {Transform: {translation: [0.13, 0.25, 0.38]}, MeshRenderer: *leg}

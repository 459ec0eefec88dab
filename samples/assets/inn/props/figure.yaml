# A hare in a long coat, who faces -Z.
Transform:
children:
  coat:
    Transform: {translation: [0, 0.5, 0]}
    MeshRenderer: {mesh: {Capsule: {radius: 0.3, height: 1.05}}, material: {base_color: "#3b5f96", roughness: 0.9}}
  scarf:
    Transform: {translation: [0, 0.96, 0], scale: [1, 0.4, 1]}
    MeshRenderer: {mesh: {Sphere: {radius: 0.24}}, material: {base_color: "#e8d8b0", roughness: 1}}
  head:
    Transform: {translation: [0, 1.2, 0]}
    MeshRenderer: {mesh: {Sphere: {radius: 0.23}}, material: &fur {base_color: "#c9a27a", roughness: 1}}
    children:
      left ear:
        Transform: {translation: [-0.11, 0.34, 0.02], rotation: {roll: 12}, scale: [1, 1, 0.55]}
        MeshRenderer: &ear {mesh: {Capsule: {radius: 0.065, height: 0.46}}, material: *fur}
      right ear: {Transform: {translation: [0.12, 0.33, 0.02], rotation: {roll: -18}, scale: [1, 1, 0.55]}, MeshRenderer: *ear}
      muzzle: {Transform: {translation: [0, -0.06, -0.17]}, MeshRenderer: {mesh: {Sphere: {radius: 0.11}}, material: *fur}}
      nose:
        Transform: {translation: [0, -0.03, -0.275]}
        MeshRenderer: &bead {mesh: {Sphere: {radius: 0.028}}, material: {base_color: "#1a100c", roughness: 0.3}}
      left eye: {Transform: {translation: [-0.1, 0.06, -0.19]}, MeshRenderer: *bead}
      right eye: {Transform: {translation: [0.1, 0.06, -0.19]}, MeshRenderer: *bead}

# It faces -Z.
children:
  coat:
    Transform: {translation: [0, 0.5, 0]}
    MeshRenderer: {mesh: {Capsule: {radius: 0.3, height: 1}}, material: {base_color: "#3a6aa8", roughness: 0.9}}
  head:
    Transform: {translation: [0, 1.15, 0]}
    MeshRenderer: {mesh: {Sphere: {radius: 0.25}}, material: &fur {base_color: "#d2ac80", roughness: 1}}
  left ear:
    Transform: {translation: [-0.12, 1.58, 0.03], rotation: {roll: 10}}
    MeshRenderer: &ear {mesh: {Capsule: {radius: 0.06, height: 0.55}}, material: *fur}
  right ear: {Transform: {translation: [0.12, 1.58, 0.03], rotation: {roll: -10}}, MeshRenderer: *ear}
  left eye:
    Transform: {translation: [-0.1, 1.21, -0.21]}
    MeshRenderer: &bead {mesh: {Sphere: {radius: 0.035}}, material: {base_color: "#1c1410"}}
  right eye: {Transform: {translation: [0.1, 1.21, -0.21]}, MeshRenderer: *bead}
  nose: {Transform: {translation: [0, 1.11, -0.25]}, MeshRenderer: *bead}
  tail: {Transform: {translation: [0, 0.32, 0.32]}, MeshRenderer: {mesh: {Sphere: {radius: 0.11}}, material: {roughness: 1}}}

# One of the watch. It looks down -Z, and takes its arrows from the camp's fletcher.
Transform:
Hare: {patience: 4}
Belly: {hunger: 0, appetite: 0.004}
FlagFeeds: {Hunger: Belly.hunger}
Archer: {discard: false, avoid_last: 3, partitions: [Concept]}
children:
  body:
    Transform: {translation: [0, 0.38, 0.05], scale: [0.62, 0.8, 0.7]}
    MeshRenderer: &fur {mesh: Sphere, material: {base_color: "#b8926a", roughness: 1}}
  bib: {Transform: {translation: [0, 0.42, -0.12], scale: [0.42, 0.55, 0.42]}, MeshRenderer: &down {mesh: Sphere, material: {base_color: "#f0e6d6", roughness: 1}}}
  tail: {Transform: {translation: [0, 0.16, 0.42], scale: 0.22}, MeshRenderer: *down}
  left foot: {Transform: {translation: [-0.2, 0.06, -0.22], scale: [0.17, 0.13, 0.42]}, MeshRenderer: *fur}
  right foot: {Transform: {translation: [0.2, 0.06, -0.22], scale: [0.17, 0.13, 0.42]}, MeshRenderer: *fur}
  scarf:
    Transform: {translation: [0, 0.72, -0.02], scale: [0.46, 0.16, 0.48]}
    MeshRenderer: {mesh: Sphere, material: {roughness: 1}}
  head:
    Head:
    Transform: {translation: [0, 0.92, -0.06]}
    children:
      skull: {Transform: {scale: [0.42, 0.39, 0.48]}, MeshRenderer: *fur}
      muzzle: {Transform: {translation: [0, -0.06, -0.18], scale: [0.22, 0.16, 0.18]}, MeshRenderer: *down}
      nose: {Transform: {translation: [0, -0.02, -0.27], scale: 0.05}, MeshRenderer: &bead {mesh: Sphere, material: {base_color: "#140c0a", roughness: 0.25}}}
      left eye: {Transform: {translation: [-0.115, 0.06, -0.175], scale: 0.07}, MeshRenderer: *bead}
      right eye: {Transform: {translation: [0.115, 0.06, -0.175], scale: 0.07}, MeshRenderer: *bead}
      ears:
        Ears:
        Transform: {translation: [0, 0.12, 0.05]}
        children:
          left: {Transform: {translation: [-0.13, 0.3, 0], rotation: {roll: 12}, scale: [0.14, 0.66, 0.07]}, MeshRenderer: *fur}
          right: {Transform: {translation: [0.13, 0.3, 0], rotation: {roll: -12}, scale: [0.14, 0.66, 0.07]}, MeshRenderer: *fur}

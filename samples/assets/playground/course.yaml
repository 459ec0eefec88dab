# Stairs up to a deck, a ferry to a second deck, and a slope down.
Body: {kind: Static}
children:
  step 1: {from: block.yaml, Transform: {translation: [0, 0.125, 7.25], scale: [3, 0.25, 0.5]}}
  step 2: {from: block.yaml, Transform: {translation: [0, 0.25, 6.75], scale: [3, 0.5, 0.5]}}
  step 3: {from: block.yaml, Transform: {translation: [0, 0.375, 6.25], scale: [3, 0.75, 0.5]}}
  step 4: {from: block.yaml, Transform: {translation: [0, 0.5, 5.75], scale: [3, 1, 0.5]}}
  step 5: {from: block.yaml, Transform: {translation: [0, 0.625, 5.25], scale: [3, 1.25, 0.5]}}
  near deck: {from: block.yaml, Transform: {translation: [0, 0.75, 3.5], scale: [3, 1.5, 3]}}
  rail: {from: block.yaml, Tint: "#4c566a", Transform: {translation: [0, 1, -2], scale: [0.4, 0.3, 8]}}
  ferry:
    from: block.yaml
    Tint: "#2fa7a0"
    Body: {kind: Kinematic}
    Ferry: {from: [0, 1.35, -4.5], to: [0, 1.35, 0.5], period: 6.5}
    Transform: {translation: [0, 1.35, -4.5], scale: [2.6, 0.3, 2.9]}
  far deck: {from: block.yaml, Transform: {translation: [0, 0.75, -7.5], scale: [3, 1.5, 3]}}
  slope:
    Transform: {translation: [1.5, 0, -7.5]}
    Collider: {shape: {MeshHull: &wedge {Triangles: {
      positions: [[0, 0, 1.5], [5.5, 0, 1.5], [0, 1.5, 1.5], [0, 0, -1.5], [5.5, 0, -1.5], [0, 1.5, -1.5]],
      indices: [0, 1, 2, 3, 5, 4, 1, 4, 5, 1, 5, 2]}}}}
    MeshRenderer: {mesh: *wedge, material: {base_color: "#e9c98a", roughness: 0.9}}

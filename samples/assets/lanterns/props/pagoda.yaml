children:
  plinth: {MeshRenderer: {mesh: {Cuboid: {size: [7.5, 0.8, 7.5]}}, material: {base_color: "#77706a"}}}
  first: {from: storey.yaml, Transform: {translation: [0, 0.4, 0], scale: 1.25}}
  second: {from: storey.yaml, Transform: {translation: [0, 3.4, 0], scale: 1.1}}
  third: {from: storey.yaml, Transform: {translation: [0, 6.05, 0], scale: 0.96}}
  fourth: {from: storey.yaml, Transform: {translation: [0, 8.35, 0], scale: 0.83}}
  fifth: {from: storey.yaml, Transform: {translation: [0, 10.35, 0], scale: 0.71}}
  spire:
    Transform: {translation: [0, 13.8, 0]}
    MeshRenderer: {mesh: {Capsule: {radius: 0.07, height: 3}}, material: &gold {base_color: "#ffc060", metallic: 1, roughness: 0.3}}
  orb: {Transform: {translation: [0, 13.4, 0]}, MeshRenderer: {mesh: {Sphere: {radius: 0.25}}, material: *gold}}

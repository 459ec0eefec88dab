Transform:
children:
  staves:
    Transform: {translation: [0, 0.45, 0]}
    MeshRenderer: {mesh: {Prism: {sides: 12, radius: 0.38, height: 0.9}}, material: {base_color: "#7a4e2c", roughness: 0.8}}
  low hoop:
    Transform: {translation: [0, 0.18, 0]}
    MeshRenderer: &hoop {mesh: {Prism: {sides: 12, radius: 0.395, height: 0.06}}, material: {base_color: "#2c2a2a", roughness: 0.5}}
  high hoop: {Transform: {translation: [0, 0.72, 0]}, MeshRenderer: *hoop}

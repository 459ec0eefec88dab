Transform:
children:
  top:
    Transform: {translation: [0, 0.72, 0]}
    MeshRenderer: {mesh: {Cylinder: {radius: 0.62, height: 0.07}}, material: &wood {base_color: "#8a5a32", roughness: 0.6}}
  leg: {Transform: {translation: [0, 0.35, 0]}, MeshRenderer: {mesh: {Prism: {sides: 6, radius: 0.1, height: 0.7}}, material: *wood}}
  foot: {Transform: {translation: [0, 0.03, 0]}, MeshRenderer: {mesh: {Prism: {sides: 6, radius: 0.32, height: 0.06}}, material: *wood}}
  stool: {Transform: {translation: [-0.75, 0.2, 0.55]}, MeshRenderer: {mesh: {Prism: {sides: 9, radius: 0.22, height: 0.4}}, material: *wood}}
  mug:
    Transform: {translation: [0.28, 0.83, 0.1]}
    MeshRenderer: {mesh: {Cylinder: {radius: 0.065, height: 0.16}}, material: {base_color: "#a8adb0", roughness: 0.4}}
  candle: {from: candle.yaml, Transform: {translation: [-0.1, 0.75, -0.05]}}

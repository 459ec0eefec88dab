children:
  shade: {from: paper.yaml, Transform: {translation: [0, -0.25, 0], scale: [0.36, 0.34, 0.36]}, PointLight: {intensity: 1, range: 6}}
  caps:
    Transform: {translation: [0, -0.25, 0]}
    MeshRenderer: {mesh: {Cylinder: {sides: 10, radius: 0.07, height: 0.38}}, material: &dark {base_color: "#20120c"}}
  tassel:
    Transform: {translation: [0, -0.29, 0]}
    MeshRenderer: {mesh: {Prism: {sides: 4, radius: 0.01, height: 0.58}}, material: *dark}

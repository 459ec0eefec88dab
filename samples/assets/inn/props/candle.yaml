Transform:
NoShadow:
children:
  wax:
    Transform: {translation: [0, 0.09, 0]}
    MeshRenderer: {mesh: {Cylinder: {radius: 0.035, height: 0.18}}, material: {base_color: "#f0e4c8", emissive: "#604828"}}
  flame:
    Transform: {translation: [0, 0.23, 0], scale: [1, 1.8, 1]}
    MeshRenderer: {mesh: {Sphere: {radius: 0.025}}, material: {base_color: "#000000", emissive: [8, 4, 1]}}
  light: {Transform: {translation: [0, 0.5, 0.1]}, PointLight: {color: "#ffb060", intensity: 0.35, range: 3.5}}

children:
  pole:
    Transform: {translation: [0, -0.5, 0]}
    MeshRenderer: {mesh: {Cylinder: {sides: 10, radius: 0.055}}, material: {base_color: "#5a3420", roughness: 0.5}}

children:
  cord:
    Transform: {translation: [0, 0, -0.5]}
    MeshRenderer: {mesh: {Cuboid: {size: [0.015, 0.015, 1]}}, material: {base_color: "#20120c"}}

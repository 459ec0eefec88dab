children:
  shade:
    from: paper.yaml
    Transform: {translation: [0, 0.2, 0], scale: [0.3, 0.3, 0.3]}
    MeshRenderer: {mesh: {Cylinder: {sides: 12}}, material: {parameters: {red: 0.15}}}
  raft:
    Transform: {translation: [0, 0.025, 0]}
    MeshRenderer: {mesh: {Cuboid: {size: [0.4, 0.05, 0.4]}}, material: {base_color: "#50301c"}}

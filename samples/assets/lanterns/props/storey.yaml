children:
  walls:
    Transform: {translation: [0, 1, 0]}
    MeshRenderer: {mesh: {Cuboid: {size: [4, 2, 4]}}, material: {shader: ../shaders/screens.wgsl, base_color: "#701c10"}}
  balcony:
    Transform: {translation: [0, 0.25, 0]}
    MeshRenderer: {mesh: {Cuboid: {size: [4.8, 0.2, 4.8]}}, material: {base_color: "#a02814", roughness: 0.4}}
  roof:
    Transform: {translation: [0, 1.8, 0], scale: [3.6, 2, 3.6]}
    MeshRenderer:
      mesh:
        Triangles:
          positions: [[0, 0.9, 0], [0.5, 0.3, 0.5], [0.5, 0.3, -0.5], [-0.5, 0.3, -0.5], [-0.5, 0.3, 0.5],
                      [1, 0.17, 1], [0.9, 0, 0.55], [0.9, 0, -0.55], [1, 0.17, -1], [0.55, 0, -0.9], [-0.55, 0, -0.9],
                      [-1, 0.17, -1], [-0.9, 0, -0.55], [-0.9, 0, 0.55], [-1, 0.17, 1], [-0.55, 0, 0.9], [0.55, 0, 0.9]]
          indices: [0, 1, 2, 1, 5, 6, 1, 6, 7, 1, 7, 2, 2, 7, 8, 0, 2, 3, 2, 8, 9, 2, 9, 10, 2, 10, 3, 3, 10, 11,
                    0, 3, 4, 3, 11, 12, 3, 12, 13, 3, 13, 4, 4, 13, 14, 0, 4, 1, 4, 14, 15, 4, 15, 16, 4, 16, 1, 1, 16, 5]
      material: {base_color: "#4a3830", roughness: 0.5, double_sided: true}
  north: &lantern {from: hanging.yaml, Transform: {translation: [-3.4, 2, -3.4], scale: 1.3}}
  east: {<<: *lantern, Transform: {translation: [3.4, 2, -3.4], scale: 1.3}}
  south: {<<: *lantern, Transform: {translation: [3.4, 2, 3.4], scale: 1.3}}
  west: {<<: *lantern, Transform: {translation: [-3.4, 2, 3.4], scale: 1.3}}

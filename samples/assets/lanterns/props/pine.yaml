MeshRenderer: {mesh: {Prism: {sides: 5, radius: 0.13, height: 3}}, material: {base_color: "#3a2a1e", roughness: 1}}
children:
  first:
    Transform: {translation: [0, 0.9, 0], scale: [1, 1.1, 1]}
    MeshRenderer: &boughs
      mesh:
        Triangles:
          positions: [[0, 2, 0], [0, 0, 1.6], [0.5, 0.4, 0.7], [1.5, -0.1, 0.5], [0.8, 0.4, -0.3], [0.9, 0.1, -1.3], [0, 0.4, -0.9],
                      [-0.9, -0.1, -1.3], [-0.8, 0.4, -0.3], [-1.5, 0.1, 0.5], [-0.5, 0.4, 0.7]]
          indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 0, 7, 8, 0, 8, 9, 0, 9, 10, 0, 10, 1]
      material: {base_color: "#2c4a30", roughness: 1, double_sided: true}
  second: {MeshRenderer: *boughs, Transform: {translation: [0, 1.7, 0], rotation: {yaw: 36}, scale: [0.88, 1, 0.88]}}
  third: {MeshRenderer: *boughs, Transform: {translation: [0, 2.6, 0], rotation: {yaw: 80}, scale: [0.72, 0.9, 0.72]}}
  fourth: {MeshRenderer: *boughs, Transform: {translation: [0, 3.5, 0], rotation: {yaw: 120}, scale: [0.54, 0.8, 0.54]}}
  fifth: {MeshRenderer: *boughs, Transform: {translation: [0, 4.4, 0], rotation: {yaw: 160}, scale: [0.34, 0.8, 0.34]}}

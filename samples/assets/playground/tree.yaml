Collider: {shape: {Capsule: {radius: 0.3, height: 6}}}
MeshRenderer: {mesh: {Prism: {sides: 5, radius: 0.3, height: 3}}, material: {base_color: "#7d5a3c", roughness: 1}}
children:
  boughs:
    Transform: {translation: [0, 1.2, 0]}
    MeshRenderer: &cone
      mesh:
        Triangles:
          positions: [[0, 2.8, 0], [0, 0, 1.6], [1.52, 0, 0.49], [0.94, 0, -1.29], [-0.94, 0, -1.29], [-1.52, 0, 0.49]]
          indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 1, 1, 3, 2, 1, 4, 3, 1, 5, 4]
      material: {base_color: "#3f8558", roughness: 1}
  crown:
    Transform: {translation: [0, 2.7, 0], rotation: {yaw: 36}, scale: 0.72}
    MeshRenderer: *cone

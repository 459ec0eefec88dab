Body: {mass: 30, solver_iterations: 24, linear_damping: 0.5, angular_damping: 2}
Collider: {shape: {Cuboid: {size: [3, 0.12, 0.98]}}, friction: 0.7, layer: loose}
children:
  near board:
    MeshRenderer: {mesh: &board {Cuboid: {size: [3, 0.12, 0.44]}}, material: {base_color: "#c08a4e", roughness: 0.9}}
    Transform: {translation: [0, 0, 0.25]}
  far board:
    MeshRenderer: {mesh: *board, material: {base_color: "#ad7742", roughness: 0.9}}
    Transform: {translation: [0, 0, -0.25]}
  left rope:
    MeshRenderer: &rope {mesh: {Cuboid: {size: [0.08, 0.16, 1]}}, material: {base_color: "#efe0b9", roughness: 1}}
    Transform: {translation: [-1.3, 0, 0]}
  right rope: {MeshRenderer: *rope, Transform: {translation: [1.3, 0, 0]}}

Body: {kind: Static}
children:
  slab:
    Collider: {shape: {Cuboid: {size: [26, 4, 26]}}, friction: 0.7}
    Transform: {translation: [0, -2, 0]}
  floor:
    MeshRenderer:
      mesh: {Plane: {size: 22}}
      material: {base_color_texture: {texture: tiles.png, tiling: 5.5}}
  lawn:
    MeshRenderer: {mesh: {Plane: {size: 2000}}, material: {base_color: "#6f9a68"}}
    Transform: {translation: [0, -0.1, 0]}

  # A low kerb is all that shows of each wall, so that the camera sees in and nothing flies out.
  south: &side
    Transform:
    children:
      kerb:
        MeshRenderer: {mesh: {Cuboid: {size: [22.6, 1.4, 0.6]}}, material: {base_color: "#4c566a"}}
        Transform: {translation: [0.3, 0, 11.3]}
      wall:
        Collider: {shape: {Cuboid: {size: [26, 200, 2]}}}
        Transform: {translation: [0, 0, 12]}
  east: {<<: *side, Transform: {rotation: {yaw: 90}}}
  north: {<<: *side, Transform: {rotation: {yaw: 180}}}
  west: {<<: *side, Transform: {rotation: {yaw: 270}}}

Body: {kind: Static}
children:
  ground:
    Transform:
    Terrain: {meadow: "#8fbf62", hilltop: "#5f9c58", cliff: "#b39b78"}
  river:
    Water:
    Transform: {translation: [0, -2.5, -22]}
    Collider: {shape: {Cuboid: {size: [64, 2, 7]}}, trigger: true}
    children:
      surface:
        MeshRenderer: {mesh: {Plane: {size: [64, 7]}}, material: {base_color: "#4aa3d8", roughness: 0.3}}
        Transform: {translation: [0, 1, 0]}
  trees: {Scatter: {prefab: tree.yaml, count: 170}}

  # Unseen walls keep everything on the terrain.
  south: &side
    Transform:
    children:
      wall: {Collider: {shape: {Cuboid: {size: [128, 100, 4]}}}, Transform: {translation: [0, 0, 62]}}
  east: {<<: *side, Transform: {rotation: {yaw: 90}}}
  north: {<<: *side, Transform: {rotation: {yaw: 180}}}
  west: {<<: *side, Transform: {rotation: {yaw: 270}}}

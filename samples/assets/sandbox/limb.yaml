Transform:
children:
  upper arm:
    MeshRenderer:
      mesh: &upper {Cuboid: {size: [1.7, 0.22, 0.3]}}
      material: &steel {base_color: "#434c5e", roughness: 0.4}
    Collider: {shape: *upper}
    Body: {kind: Kinematic}
    Transform: {translation: [0.85, 0, 0]}
  elbow:
    from: painted.yaml
    Joint: {motion: Swing}
    MeshRenderer: {mesh: &pin {Prism: {sides: 12, radius: 0.27, height: 0.4}}}
    Collider: {shape: {Convex: *pin}}
    Transform: {translation: [1.7, 0, 0]}
    children:
      forearm:
        MeshRenderer: {mesh: &fore {Cuboid: {size: [1.4, 0.22, 0.3]}}, material: *steel}
        Collider: {shape: *fore}
        Body: {kind: Kinematic}
        Transform: {translation: [0.7, 0, 0]}
      hammer:
        from: painted.yaml
        Hammer:
        MeshRenderer: {mesh: &head {Prism: {sides: 12, radius: 0.45, height: 1.45}}}
        Collider: {shape: {Convex: *head}}
        Transform: {translation: [1.4, -0.5, 0]}

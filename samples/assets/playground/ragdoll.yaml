# Each part is joined to the one above it in this tree. It stands only because it starts asleep.
Aggregate:
children:
  dummy:
    from: bone.yaml
    Toy:
    Body: {mass: 10}
    Transform: {translation: [0, 1.02, 0]}
    Collider: {shape: &hips {Cuboid: {size: [0.4, 0.22, 0.24]}}}
    MeshRenderer: {mesh: *hips}
    Tint: "#39435a"
    children:
      chest:
        from: bone.yaml
        Body: {mass: 16}
        Transform: {translation: [0, 0.38, 0]}
        Collider: {shape: &chest {Cuboid: {size: [0.46, 0.5, 0.26]}}}
        MeshRenderer: {mesh: *chest}
        Joint: {kind: {Spherical: {cone: 0.5, twist: &twist {min: -0.5, max: 0.5}}}, anchor: [0, -0.26, 0], axis: [0, 1, 0]}
        children:
          head:
            from: bone.yaml
            Transform: {translation: [0, 0.44, 0]}
            Collider: {shape: &head {Sphere: {radius: 0.18}}}
            MeshRenderer: {mesh: *head}
            Joint: {kind: {Spherical: {cone: 0.6, twist: *twist}}, anchor: [0, -0.18, 0], axis: [0, 1, 0]}
          left arm: &arm
            from: limb.yaml
            Transform: {translation: [-0.33, 0.03, 0], scale: 0.8}
            Joint: {kind: {Spherical: {cone: 2.2}}}
            overrides:
              lower: {Joint: {kind: {Revolute: {limit: {min: 0, max: 2.3}}}}}
          right arm: {<<: *arm, Transform: {translation: [0.33, 0.03, 0], scale: 0.8}}
      left leg: {from: limb.yaml, Transform: {translation: [-0.12, -0.31, 0]}}
      right leg: {from: limb.yaml, Transform: {translation: [0.12, -0.31, 0]}}

# No part knows its machine. Speed and colour come down from the root, and hits go up to it.
Machine: {idle_speed: 0.85}
Team: "#ffffff"
Body: {kind: Static}
children:
  pedestal:
    MeshRenderer:
      mesh: &pedestal {Prism: {sides: 8, radius: 0.8, height: 1.0}}
      material: {base_color: "#434c5e", roughness: 0.4}
    Collider: {shape: {Convex: *pedestal}}
    Transform: {translation: [0, 0.5, 0]}
  rotor:
    from: painted.yaml
    Joint: {motion: Turn}
    MeshRenderer: {mesh: &hub {Prism: {sides: 8, radius: 0.62, height: 0.6}}}
    Collider: {shape: {Convex: *hub}}
    Transform: {translation: [0, 1.3, 0]}
    children:
      left: {from: limb.yaml}
      right: {from: limb.yaml, Transform: {rotation: {yaw: 180}}}

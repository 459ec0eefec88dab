Vehicle: {top_speed: 18}
Body: {mass: 1100, center_of_mass: [0, -0.1, 0]}
Visitor:
children:
  tub: {from: block.yaml, Tint: &paint "#e8483f", Transform: {translation: [0, 0, 0], scale: [1.5, 0.5, 3.5]}}
  bonnet: {from: block.yaml, Tint: *paint, Transform: {translation: [0, 0.33, -1.1], scale: [1.3, 0.2, 1.2]}}
  boot: {from: block.yaml, Tint: *paint, Transform: {translation: [0, 0.36, 1.25], scale: [1.3, 0.26, 0.9]}}
  stripe:
    MeshRenderer: {mesh: {Cuboid: {size: [0.35, 0.22, 1.22]}}, material: {base_color: "#f4f1ea"}}
    Transform: {translation: [0, 0.33, -1.1]}
  windscreen:
    MeshRenderer: {mesh: {Cuboid: {size: [1.25, 0.5, 0.05]}}, material: {base_color: "#bfe6f5", roughness: 0.2}}
    Transform: {translation: [0, 0.62, -0.45], rotation: {pitch: 22}}
  cockpit:
    MeshRenderer: {mesh: {Cuboid: {size: [1.2, 0.04, 1.3]}}, material: &trim {base_color: "#39435a"}}
    Transform: {translation: [0, 0.25, 0.15]}
  backrest:
    MeshRenderer: {mesh: {Cuboid: {size: [1.1, 0.55, 0.16]}}, material: *trim}
    Transform: {translation: [0, 0.5, 0.68], rotation: {pitch: 12}}
  front bumper:
    MeshRenderer: &bumper {mesh: {Cuboid: {size: [1.7, 0.18, 0.2]}}, material: *trim}
    Transform: {translation: [0, -0.15, -1.75]}
  rear bumper: {MeshRenderer: *bumper, Transform: {translation: [0, -0.15, 1.75]}}
  left lamp:
    MeshRenderer: &lamp {mesh: {Cuboid: {size: [0.28, 0.16, 0.06]}}, material: {base_color: "#fff3c4", unlit: true}}
    Transform: {translation: [-0.5, 0.1, -1.75]}
  right lamp: {MeshRenderer: *lamp, Transform: {translation: [0.5, 0.1, -1.75]}}
  seat:
    Seat: {driver: driver}
    Transform: {translation: [-0.25, 0.4, 0.3]}
    children:
      driver: {from: bust.yaml, enabled: false}

  front left: {from: wheel.yaml, Wheel: {steered: true}, Transform: {translation: [-0.95, -0.05, -1.2]}}
  front right: {from: wheel.yaml, Wheel: {steered: true}, Transform: {translation: [0.95, -0.05, -1.2]}}
  rear left: {from: wheel.yaml, Transform: {translation: [-0.95, -0.05, 1.2]}}
  rear right: {from: wheel.yaml, Transform: {translation: [0.95, -0.05, 1.2]}}

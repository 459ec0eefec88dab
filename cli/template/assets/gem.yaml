Gem:
Body: {kind: Static}
Collider: {shape: {Sphere: {radius: 0.5}}, trigger: true}
children:
  stone:
    Spin: 2
    Transform: {rotation: {pitch: 35, roll: 45}}
    MeshRenderer:
      mesh: {Cuboid: {size: 0.42}}
      material: {base_color: "#ff3d8b", roughness: 0.25, emissive: "#701038"}

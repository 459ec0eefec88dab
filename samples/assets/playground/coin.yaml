Coin:
Body: {kind: Static}
Collider: {shape: {Sphere: {radius: 0.5}}, trigger: true}
children:
  disc:
    Spin: 3
    Transform: {rotation: {pitch: 90}}
    MeshRenderer:
      mesh: {Prism: {sides: 10, radius: 0.34, height: 0.1}}
      material: {base_color: "#ffc72e", roughness: 0.4, emissive: "#806008"}

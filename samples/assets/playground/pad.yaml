Body: {kind: Static}
Collider: {shape: {Cylinder: {radius: 0.6, height: 0.8}}, trigger: true}
MeshRenderer: {mesh: {Prism: {sides: 8, radius: 1.1, height: 0.06}}, material: {base_color: "#4c566a"}}
children:
  lamp:
    Lamp: {off: "#c2458f", on: "#8dffc0"}
    Tint:
    MeshRenderer: {mesh: {Prism: {sides: 8, radius: 0.9, height: 0.1}}, material: {unlit: true}}

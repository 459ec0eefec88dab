# The hero from the waist up, on foot or in the car.
MeshRenderer: {mesh: {Capsule: {radius: 0.25, height: 0.8}}, material: {base_color: "#2f7fe0", roughness: 0.8}}
children:
  head:
    MeshRenderer: {mesh: {Sphere: {radius: 0.21}}, material: {base_color: "#f2c9a0", roughness: 0.8}}
    Transform: {translation: [0, 0.55, 0]}
    children:
      cap:
        MeshRenderer: {mesh: {Prism: {sides: 8, radius: 0.22, height: 0.14}}, material: &red {base_color: "#e8483f"}}
        Transform: {translation: [0, 0.15, 0]}
      peak:
        MeshRenderer: {mesh: {Cuboid: {size: [0.28, 0.04, 0.22]}}, material: *red}
        Transform: {translation: [0, 0.1, -0.24]}

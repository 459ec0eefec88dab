# Its origin is at its feet, and it faces -Z.
Character: {radius: 0.4, height: 1.4}
Hero: {speed: 5, jump_height: 1.4}
Purse:
children:
  body:
    Transform: {translation: [0, 0.7, 0]}
    MeshRenderer: {mesh: {Capsule: {radius: 0.4, height: 1.4}}, material: {base_color: "#f28c28", roughness: 0.6}}
  left eye:
    Transform: {translation: [-0.15, 1.08, -0.34]}
    MeshRenderer: &eye {mesh: {Sphere: {radius: 0.07}}, material: {base_color: "#20202a"}}
  right eye:
    Transform: {translation: [0.15, 1.08, -0.34]}
    MeshRenderer: *eye
  pack:
    Transform: {translation: [0, 0.75, 0.42]}
    MeshRenderer: {mesh: {Cuboid: {size: [0.45, 0.5, 0.22]}}, material: {base_color: "#35507a", roughness: 0.9}}

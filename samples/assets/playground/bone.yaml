# One part of the ragdoll, which is a length of limb unless it says otherwise.
Body: {mass: 5, solver_iterations: 12, angular_damping: 1}
Collider: {shape: &shape {Capsule: {radius: 0.1, height: 0.52}}, friction: 0.8, layer: loose}
MeshRenderer: {mesh: *shape, material: {roughness: 0.7}}
Tint: "#f6a722"
events: [Sleep]

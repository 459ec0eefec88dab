version: 1
NavMesh: {bounds: [8, 4, 8], cell_size: 0.2}
children:
  floor: {Body: Static, Collider: {shape: Plane}}
  wall: {Body: Static, Collider: {shape: {Cuboid: {size: [0.5, 4, 2]}}}}
  puddle: {NavArea: {size: [1, 1, 1], closed: true}, Transform: {translation: [-3, 0, 3]}}
  hatch: {NavLink: {to: [1, 0, 0], crossing: Teleport, cost: 50}, Transform: {translation: [2, 0, -3]}}
  walker:
    Transform: {translation: [-2, 0, 0]}
    Character:
    Navigator: {destination: [2, 0, 0]}

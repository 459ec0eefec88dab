Vehicle: {top_speed: 4}
VehicleControls: {throttle: 1, steer: -0.5}
Body: {mass: 180}
Collider: {shape: {Cuboid: {size: [1, 0.4, 2]}}}
children:
  front:
    Wheel: {radius: 0.3, steered: true, driven: false}
    Transform: {translation: [0, 0, -1.2]}
    children:
      tyre: {Hub: }
  left: {Wheel: {radius: 0.3}, Transform: {translation: [-0.6, 0, 0.6]}}
  right: {Wheel: {radius: 0.3}, Transform: {translation: [0.6, 0, 0.6]}}

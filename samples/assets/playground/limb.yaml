# A leg: a ball joint at the top, and a hinge that bends one way.
from: bone.yaml
Joint: {kind: {Spherical: {cone: 1.2, twist: {min: -0.4, max: 0.4}}}, anchor: [0, 0.2, 0], axis: [0, -1, 0]}
children:
  lower:
    from: bone.yaml
    Transform: {translation: [0, -0.45, 0]}
    Joint: {kind: {Revolute: {limit: {min: -2.3, max: 0}}}, anchor: [0, 0.225, 0]}

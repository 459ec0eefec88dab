children:
  sill: {from: block.yaml, Transform: {translation: [0, -1.44, 0], scale: [4.4, 3, 1]}}
  left: {from: block.yaml, Tint: "#7d5a3c", Transform: {translation: [-1.9, 0.7, 0], scale: [0.3, 1.4, 0.3]}}
  right: {from: block.yaml, Tint: "#7d5a3c", Transform: {translation: [1.9, 0.7, 0], scale: [0.3, 1.4, 0.3]}}

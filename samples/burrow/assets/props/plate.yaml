from: ../models/plate.glb
Plate:
Body: Static
Collider: {shape: {Cylinder: {radius: 0.8, height: 0.8}}, trigger: true, layer: sensor, mask: {Only: [loose]}}
SoundEmitter: {sound: ../sounds/plate.wav, autoplay: false, near: 8}
overrides:
  slab: {Slab: {lit: [2.2, 1.7, 0.5]}, Tint: "#ffffff"}

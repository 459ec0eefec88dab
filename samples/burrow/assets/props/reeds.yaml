from: [../models/reeds.glb, sensor.yaml]
Cover:
Collider: {shape: {Cylinder: {radius: 1.1, height: 2}}}

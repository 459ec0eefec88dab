# A line across the valley, which sets a flag when the hero comes to it.
from: sensor.yaml
Collider: {shape: {Cuboid: {size: [40, 1, 1]}}, offset: [0, 0.5, 0]}
Microscene:
  entry: arrive
  steps:
    arrive: {WaitForTrigger: , then: note}
    note: {SetFlag: Crossed}

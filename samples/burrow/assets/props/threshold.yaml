# A line across the valley, too high to jump, which sets a flag when the hero comes to it.
from: sensor.yaml
Collider: {shape: {Cuboid: {size: [40, 6, 1]}}, offset: [0, 3, 0]}
Microscene:
  entry: arrive
  steps:
    arrive: {WaitForTrigger: , then: note}
    note: {SetFlag: Crossed}

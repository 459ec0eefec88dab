version: 1
parameters: {raised: false, effort: 0}
triggers: [shrug]
layers:
  - start: low
    states:
      low: hut.gltf#clip/Low
      high: {clip: hut.gltf#clip/High, speed: 2}
      between:
        blend:
          x: effort
          clips:
            - {clip: hut.gltf#clip/Low, x: 0}
            - {clip: hut.gltf#clip/High, x: 4}
        events: [{name: creak, at: 0.5}]
      shrug: {clip: hut.gltf#clip/High, looping: false}
    transitions:
      - {from: low, to: high, when: raised, fade: 1}
      - {from: [low, high], to: between, when: effort > 0.5 and not raised}
      - {to: shrug, when: shrug}
      - {from: shrug, to: low, after: 1}

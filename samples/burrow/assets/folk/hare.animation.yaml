version: 1
parameters: {speed: 0, rise: 0, grounded: true, pushing: false, asleep: false, glad: false}
layers:
  - start: idle
    states:
      idle: ../models/hare.glb#clip/Idle
      move:
        blend:
          x: speed
          clips:
            - {clip: ../models/hare.glb#clip/Walk, x: 1.8}
            - {clip: ../models/hare.glb#clip/Run, x: 4.5}
        events: [{name: step, at: 0.01}, {name: step, at: 0.51}]
      jump: {clip: ../models/hare.glb#clip/Jump, looping: false}
      fall: ../models/hare.glb#clip/Fall
      push: ../models/hare.glb#clip/Push
      sleep: ../models/hare.glb#clip/Sleep
      cheer: ../models/hare.glb#clip/Cheer
    transitions:
      - {to: sleep, when: asleep}
      - {from: sleep, to: idle, when: not asleep, fade: 0.9}
      - {from: [idle, move], to: cheer, when: glad, fade: 0.3}
      - {from: cheer, to: idle, when: not glad, fade: 0.3}
      - {from: [idle, move, push], to: jump, when: not grounded and rise > 1, fade: 0.06}
      - {from: [idle, move, push, jump], to: fall, when: not grounded and rise < -2, fade: 0.2}
      - {from: [jump, fall], to: idle, when: grounded, fade: 0.1}
      - {from: [idle, move], to: push, when: pushing, fade: 0.15}
      - {from: push, to: idle, when: not pushing, fade: 0.15}
      - {from: idle, to: move, when: speed > 0.3, fade: 0.12}
      - {from: move, to: idle, when: speed <= 0.3, fade: 0.15}

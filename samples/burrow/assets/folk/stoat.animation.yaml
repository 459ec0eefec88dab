version: 1
parameters: {speed: 0}
layers:
  - start: look
    states:
      look: ../models/stoat.glb#clip/Look
      move:
        blend:
          x: speed
          clips:
            - {clip: ../models/stoat.glb#clip/Walk, x: 1.6}
            - {clip: ../models/stoat.glb#clip/Run, x: 4}
    transitions:
      - {to: move, when: speed > 0.3, fade: 0.15}
      - {to: look, when: speed <= 0.3, fade: 0.25}

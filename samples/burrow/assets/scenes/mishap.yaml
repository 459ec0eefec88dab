# Back to the last lamp, from the river or the stoats.
Microscene:
  enabled: false
  entry: all
  steps:
    all:
      nodes:
        - ChangeMode: Cutscene
        - FadeScreen: {to: 1, seconds: 0.7}
        - SendEvent: {target: ../../bramble, event: GoHome}
        - Tween: {target: ../../camera, field: FollowCamera.yaw, to: 0}
        - Wait: 0.5
        - RemoveMode
        - FadeScreen: {to: 0, seconds: 0.5}

# Back to the last lamp, from the river or the stoats.
Microscene:
  # On top of a pause that began in this very frame, a cutscene would stand still for good.
  - WaitForMode: Playing
  - ChangeMode: Cutscene
  # The camera hangs back, so as not to go under with her.
  - Tween: {target: ../../camera, field: FollowCamera.smoothing, to: 20}
  - FadeScreen: {to: 1, seconds: 0.8}
  - Tween: {target: ../../camera, field: FollowCamera.smoothing, to: 0.08}
  - SendEvent: {target: ../../bramble, event: GoHome}
  - Tween: {target: ../../camera, field: FollowCamera.yaw, to: 0}
  - Wait: 0.5
  - RemoveMode
  - FadeScreen: {to: 0, seconds: 0.5}

# Its senses keep `noticed`, `noticed_at` and `in_sight`. What it has noticed is where `GoTo` goes.
Character: {height: 1.6, layer: folk, step_height: 0.4}
Navigator:
Steering: {max_speed: 4}
Sight: {range: 9, angle: 1.7, near: 1, reaction: 0.45, mask: {Only: [default]}}
Hearing:
Awareness: {memory: 7, notices: [Foe]}
Variables: {beat: , noticed: , noticed_at: , in_sight: false, alarmed: false}
BehaviourTree:
  root:
    select:
      - {while: in_sight, run: chase}
      - {while: noticed_at, run: search}
      - run: patrol
  branches:
    chase:
      - Enable: alarmed
      - Disable: puzzled
      - name: raise the alarm
        if: not alarmed
        result: Succeed
        sequence:
          - Set: {alarmed: true}
          - PlaySound: {target: ., sound: ../sounds/alert.wav, volume: 1.2}
          - SendEvent: {event: {Remark: Seen}}
      # With no way to her, it keeps an eye on her.
      - select:
          - [GoTo: {distance: 0.5}, Wait: 0.2]
          - {Face: {hold: true}, timeout: 1, result: Succeed}
    search:
      - Enable: puzzled
      - Disable: alarmed
      - {Face: , timeout: 1, result: Succeed}
      - {GoTo: {distance: 2, pace: 0.55}, timeout: 6, result: Succeed}
      - Wait: 2
      - Forget
    patrol:
      - Disable: alarmed
      - Disable: puzzled
      - {if: alarmed, result: Succeed, sequence: [Set: {alarmed: false}, SendEvent: {event: {Remark: Lost}}]}
      - {Patrol: {pause: 2, pace: 0.4, from_nearest: true, distance: 0.3}, with: {route: beat}}
children:
  figure: {from: ../models/stoat.glb, Stride: , Animator: {graph: stoat.animation.yaml}}
  reach:
    Transform: {translation: [0, 0.7, -0.25]}
    Collider: {shape: {Sphere: {radius: 0.6}}, trigger: true, layer: sensor, mask: {Only: [hero]}}
    BehaviourTree:
      root: [WaitForTrigger, SendEvent: {event: Caught, receivers: Upward}, Wait: 0.5]
  alarmed: &mark {enabled: false, Transform: , WorldLabel: {text: "!", color: "#ff5040", size: 44, offset: [0, 1.9, 0]}}
  puzzled: {<<: *mark, WorldLabel: {text: "?", color: "#ffd860", size: 44, offset: [0, 1.9, 0]}}

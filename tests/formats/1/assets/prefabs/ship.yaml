version: 1
Health: {current: 80, max: 80}
Touches:
MeshRenderer:
ToneMapping:
AntiAliasing:
children:
  turret:
    Transform: &raised {translation: [0, 1, 0], rotation: {yaw: 90}, scale: 2}
    children:
      barrel: {LookAt: {target: ~/sight}}
  sight:
    Transform: {<<: *raised, translation: {z: 0x10}}
    Tint: "#ff8800"
  anchor:

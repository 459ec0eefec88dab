# The sandbox's level. Edit this or any file beside it while the game runs.
children:
  arena: {from: arena.yaml}

  red:
    from: machine.yaml
    Transform: {translation: [-6.4, 0, -6.4]}
    Team: "#e8483f"
  blue:
    from: machine.yaml
    Transform: {translation: [6.4, 0, -6.4], rotation: {yaw: 50}}
    Team: "#2f7fe0"
    Machine: {idle_speed: -0.75}
  yellow:
    from: machine.yaml
    Transform: {translation: [6.4, 0, 6.4], rotation: {yaw: 110}}
    Team: "#f6b722"
    Machine: {idle_speed: 1.0}
  green:
    from: machine.yaml
    Transform: {translation: [-6.4, 0, 6.4], rotation: {yaw: 160}}
    Team: "#2bb673"
    Machine: {idle_speed: -0.9}

  debris:
    Shower:
      count: 300
      kinds: [debris/box.yaml, debris/ball.yaml, debris/nut.yaml]
      colors: ["#f4f1ea", "#b9c4d6", "#8793a8", "#d9b99b"]
      reach: 10
      clearing: 5.5

  sun:
    DirectionalLight: {shadow_distance: 45}
    Transform: {rotation: {pitch: -51, yaw: -39}}
  camera:
    Camera:
    Orbit: {yaw: -0.2, pitch: 0.6, distance: 24}

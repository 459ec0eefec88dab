from: ship.yaml
overrides:
  barrel: {PointLight: {intensity: 3}}

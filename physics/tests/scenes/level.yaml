resources:
  Gravity: [0, -5, 0]
  Layers: [ground, ghost]
children:
  ground:
    Body: {kind: Static}
    Collider: {shape: Plane, layer: ground}
  shapes:
    Body: Kinematic
    children:
      box: {Transform: {translation: [10, 0, 0]}, Collider: {shape: {Cuboid: {size: [1, 2, 1]}}}}
      ball: {Transform: {translation: [20, 0, 0]}, Collider: {shape: {Sphere: {radius: 2}}}}
      pill: {Transform: {translation: [30, 0, 0]}, Collider: {shape: {Capsule: {radius: 1, height: 6}}}}
      drum: {Transform: {translation: [40, 0, 0]}, Collider: {shape: {Cylinder: {radius: 1, height: 8}}}}
      spike:
        Transform: {translation: [50, 0, 0]}
        Collider: {shape: {Convex: {Points: [[-1, 5, -1], [1, 5, -1], [0, 5, 1], [0, 0, 0]]}}}
      nut: {Transform: {translation: [60, 0, 0]}, Collider: {shape: {Convex: {Prism: {sides: 6, height: 12}}}}}
      rock: {Transform: {translation: [70, 6, 0]}, Collider: {shape: {MeshHull: rock.gltf#mesh/Rock}}}
      cave: {Transform: {translation: [80, 7, 0]}, Collider: {shape: {Mesh: rock.gltf#mesh/Rock}}}
      deck: {Transform: {translation: [90, 9, 0]}, Collider: {shape: {Mesh: {Plane: {size: 4}}}}}
      land:
        Transform: {translation: [100, 0, 0]}
        Collider: {shape: {HeightField: {map: land.png, size: [4, 50, 4]}}}
      ramp:
        Transform: {translation: [110, 0, 0]}
        Collider: {shape: {HeightField: {map: [[10, 12], [10, 12]], size: [4, 1, 4]}}}
      plain: {Transform: {translation: [120, 11.5, 0]}, Collider: {shape: Sphere}}
  crate:
    Transform: {translation: [0, 5, 0]}
    Velocity: {linear: [1, 0, 0]}
    Body:
      kind: Dynamic
      mass: 12
      center_of_mass: [0, -0.25, 0]
      linear_damping: 0.1
      angular_damping: 0.2
      locked_movement: {z: true}
      locked_rotation: [x, y]
      feels_gravity: false
      can_sleep: false
      continuous: true
      interpolated: false
      solver_iterations: 8
    Collider:
      offset: [0, 1, 0]
      density: 500
      friction: 0.3
      static_friction: 0.7
      friction_combine: Min
      restitution: 0.4
      restitution_combine: Max
      layer: ghost
      mask: {Only: [ground, default]}
      trigger: false
      reports_contacts: false
  zone:
    Body: Static
    Collider: {trigger: true, mask: {Except: [ghost]}}
  machine:
    Transform: {translation: [-10, 5, 0]}
    Aggregate: {collides_with_itself: true}
    Body:
    Joint: {to: World}
    children:
      door:
        Body:
        Joint:
          kind: {Revolute: {limit: {min: -1, max: 1}, drive: {Motor: {speed: 2, max_force: 50}}}}
          to: Ancestor
          anchor: [0.5, 0, 0]
          axis: [0, 1, 0]
          break_force: 1e6
          break_torque: 2e6
          collides: true
          broken: false
      piston:
        Body:
        Joint:
          kind: {Prismatic: {limit: [0, 2], drive: {Servo: {target: 1, spring: {stiffness: 200, damping: 30}}}}}
      arm:
        Body:
        Joint: {kind: {Spherical: {cone: 0.5, twist: [-0.2, 0.2], spring: {stiffness: 10, damping: 1}}}}
      gimbal:
        Body:
        Joint:
          kind:
            D6:
              slide: [Free, Locked, {Limited: [-1, 1]}]
              twist: Free
              swing: [{Limited: 0.5}, Locked]
              slide_drives: [{Servo: {target: -0.5, spring: {stiffness: 200, damping: 30}, max_force: 90}}, null, null]
              twist_drive: {Motor: {speed: 0}}
              swing_spring: {stiffness: 5, damping: 1}
              swing_target: [0.1, 0]
  lamp:
    Transform: {translation: [-10, 4, 0]}
    Body:
    Joint: {kind: {Distance: {min: 0.5, max: 2}}, to: {Body: ../machine}, far_anchor: [0, 0.5, 0]}

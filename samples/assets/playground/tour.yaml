partial: true
Tour:
  legs:
    # Up the stairs, across on the ferry, and a jump for a coin.
    - Wait: 0.5
    - Walk: [-12, 2.8]
    - Await: {entity: course/ferry, at: [-12, 0.5]}
    - Walk: [-12, 0.5]
    - Await: {entity: course/ferry, at: [-12, -4.5]}
    - Walk: [-12, -7.3]
    - Jump
    - Wait: 1.1
    # Down the slope to the pad, and into a crate.
    - Walk: [-2.5, -7.5]
    - Wait: 2.2
    - Walk: [-2.5, -12]
    - Walk: [0, -12.5]
    # Over the bridge and back.
    - Walk: [0, -28]
    - Walk: [0, -16]
    - Walk: [4.5, -13.5]
    - Door
    # Through the stack, round the bumps, and onto the bridge.
    - Drive: {to: [9, -5], speed: 10}
    - Drive: {to: [12, 5], speed: 10}
    - Drive: {to: [12, 15], speed: 7}
    - Drive: {to: [7, 20], speed: 6}
    - Drive: {to: [1, 17], speed: 6}
    - Drive: {to: [0, 5], speed: 9}
    - Drive: {to: [0, -3], speed: 9}
    - Drive: {to: [0, -14], speed: 7}
    - Drive: {to: [0, -23], speed: 3}
    - Await: {entity: car, at: [7, -13]}
    - Wait: 1
    - Door
    - Walk: [9, -9]
    - Wait: 0.5

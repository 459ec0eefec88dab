// What every shader may call. A renderer gives them their bodies.

fn api__time() -> f32 { return f32(); }
fn api__camera_position() -> vec3f { return vec3f(); }
fn api__camera_forward() -> vec3f { return vec3f(); }
fn api__camera_up() -> vec3f { return vec3f(); }
fn api__picture_size() -> vec2f { return vec2f(); }

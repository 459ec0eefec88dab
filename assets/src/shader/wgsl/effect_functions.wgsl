// What an effect may call. A renderer gives them their bodies.

fn api__color_at(uv: vec2f) -> vec3f { return vec3f(); }
fn api__depth_at(uv: vec2f) -> f32 { return f32(); }
fn api__position_at(uv: vec2f) -> vec3f { return vec3f(); }

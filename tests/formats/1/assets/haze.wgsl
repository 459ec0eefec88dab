// Names every field and function that an effect can.
var<uniform> strength = 0.5;

@effect
fn haze(pixel: Pixel) -> vec3f {
    let beside: vec3f = color_at(pixel.uv + 1.0 / picture_size());
    let way: vec3f = position_at(pixel.uv) - camera_position() + camera_forward() + camera_up();
    let depth: f32 = depth_at(pixel.uv);
    return mix(pixel.color, beside, strength * fract(depth + way.y + time()));
}

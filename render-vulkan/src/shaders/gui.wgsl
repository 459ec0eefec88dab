// egui's triangles. Its colours are sRGB with their alpha multiplied in, and are blended as they are.

// The picture's size in points is in `xy`.
@group(0) @binding(0) var<uniform> screen: vec4f;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var image_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn gui_vertex(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(vec4f(point / screen.xy * 2.0 - 1.0, 0.0, 1.0), uv, color);
}

@fragment
fn gui_fragment(corner: Corner) -> @location(0) vec4f {
    return corner.color * textureSample(image, image_sampler, corner.uv);
}

// A game's texture reads as linear light, with its alpha apart.
@fragment
fn game_texture_fragment(corner: Corner) -> @location(0) vec4f {
    let texel = textureSample(image, image_sampler, corner.uv);
    let curve = 1.055 * pow(max(texel.rgb, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    let encoded = select(texel.rgb * 12.92, curve, texel.rgb > vec3f(0.0031308));
    return corner.color * vec4f(encoded * texel.a, texel.a);
}

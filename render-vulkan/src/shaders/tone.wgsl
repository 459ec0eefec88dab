// From the scene's light to bytes of sRGB.

@group(0) @binding(0) var scene: texture_2d<f32>;

@fragment
fn tone(pixel: Pixel) -> @location(0) vec4f {
    let light = textureLoad(scene, vec2u(pixel.uv * vec2f(textureDimensions(scene))), 0);
    let shown = mix(saturate(light.rgb), compress_highlights(light.rgb), saturate(light.a));
    return vec4f(srgb_encoded(shown), 1.0);
}

fn srgb_encoded(linear: vec3f) -> vec3f {
    return select(linear * 12.92, 1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear > vec3f(0.0031308));
}

// Leaves colours alone up to a knee, then bends them toward 1 with their hue kept.
fn compress_highlights(light: vec3f) -> vec3f {
    const KNEE = 0.75;
    let peak = max(max(light.r, light.g), max(light.b, KNEE));
    let excess = peak - KNEE;
    let compressed = KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    return light * (compressed / peak);
}

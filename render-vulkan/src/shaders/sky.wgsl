// The sky itself, before its intensity and rotation.

override PANORAMA = false;

const PI = 3.14159265;

struct Sky {
    zenith: vec3f,
    horizon: vec3f,
    ground: vec3f,
    // What the horizon turns to on the sun's side.
    afterglow: vec3f,
    toward_sun: vec3f,
    sun: vec3f,
}

@group(0) @binding(24) var<uniform> sky: Sky;
@group(0) @binding(25) var panorama: texture_2d<f32>;
@group(0) @binding(26) var panorama_sampler: sampler;

// For a pixel that spans this angle. The sun's disc is not part of it, because its light is counted by itself.
fn sky_color(direction: vec3f, angle: f32) -> vec3f {
    if PANORAMA {
        let turn = select(atan2(direction.x, -direction.z), 0.0, all(direction.xz == vec2f(0.0)));
        let uv = vec2f(turn / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
        let level = log2(max(angle * f32(textureDimensions(panorama).y) / PI, 1.0));
        return textureSampleLevel(panorama, panorama_sampler, uv, level).rgb;
    }
    let sunward = dot(direction, sky.toward_sun) * 0.5 + 0.5;
    let low = 1.0 - saturate(direction.y);
    let horizon = mix(sky.horizon, sky.afterglow, sunward * sunward * sunward * low * low);
    let halo = sky.sun * (0.1 * exp2(-30.0 * (1.0 - sunward)) + 0.35 * exp2(-700.0 * (1.0 - sunward)));
    let above = mix(sky.zenith, horizon, low * low * low * low) + halo;
    return mix(above, sky.ground, 1.0 - exp2(min(direction.y, 0.0) * 16.0));
}

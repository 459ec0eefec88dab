// The sun and its shadow.

override SUN_SHADOWS = false;

struct Sun {
    shadow_from_world: mat4x4f,
    toward: vec3f,
    shadow_distance: f32,
    light: vec3f,
    shadow_texel: f32,
}

@group(0) @binding(1) var<uniform> sun: Sun;
@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;

fn sunlight(shading: Shading) -> vec3f {
    var light = sun.light * reflected(shading, sun.toward);
    if SUN_SHADOWS {
        light *= sun_visibility(shading.position, shading.mesh_normal);
    }
    return light;
}

fn sun_visibility(position: vec3f, normal: vec3f) -> f32 {
    let range = distance(position, view.eye);
    if range >= sun.shadow_distance {
        return 1.0;
    }
    // Stepping off the surface by the filter's reach keeps it from shadowing itself.
    let lifted = position + normal * sun.shadow_texel * 1.5;
    let clip = (sun.shadow_from_world * vec4f(lifted, 1.0)).xyz;
    let uv = clip.xy * 0.5 + 0.5;
    let depth = saturate(clip.z);
    let reach = 0.6 / f32(textureDimensions(shadow_map).x);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(reach, reach), depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(reach, -reach), depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-reach, reach), depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-reach, -reach), depth);
    let fade = smoothstep(0.85, 1.0, range / sun.shadow_distance);
    return mix(lit * 0.25, 1.0, fade);
}

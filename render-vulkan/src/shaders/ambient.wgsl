// The light that comes from all around.

struct Ambient {
    sky: vec4f,
    ground: vec4f,
}

@group(0) @binding(20) var<uniform> ambient: Ambient;

fn ambient_from(direction: vec3f) -> vec3f {
    return mix(ambient.ground.rgb, ambient.sky.rgb, direction.y * 0.5 + 0.5);
}

fn ambient_light(shading: Shading, occlusion: f32) -> vec3f {
    let mirrored = mix(reflect(-shading.toward_eye, shading.normal), shading.normal, shading.roughness * shading.roughness);
    let at_the_rim = max(vec3f(1.0 - shading.roughness), shading.reflectance);
    let gloss = fresnel(shading.reflectance, at_the_rim, dot(shading.normal, shading.toward_eye));
    return (shading.diffuse * ambient_from(shading.normal) + gloss * ambient_from(mirrored)) * occlusion;
}

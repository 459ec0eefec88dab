// How a surface returns light. All is scaled so that a light of 1 shows a matt surface that faces it in its own colour.

// Below this the sun's reflection is smaller than a pixel, and flickers.
const MIN_ROUGHNESS = 0.06;

// A surface and the place from which it is seen.
struct Shading {
    pixel: vec2f,
    position: vec3f,
    // The mesh's own, with no map.
    mesh_normal: vec3f,
    normal: vec3f,
    toward_eye: vec3f,
    diffuse: vec3f,
    reflectance: vec3f,
    roughness: f32,
}

fn shading_of(fragment: Fragment, surface: Surface) -> Shading {
    let metallic = saturate(surface.metallic);
    return Shading(
        fragment.pixel,
        fragment.position,
        fragment.normal,
        surface.normal,
        safe_normalize(to_eye(fragment.position)),
        surface.color.rgb * (1.0 - metallic),
        mix(vec3f(0.04), surface.color.rgb, metallic),
        clamp(surface.roughness, MIN_ROUGHNESS, 1.0),
    );
}

fn fresnel(head_on: vec3f, at_the_rim: vec3f, cosine: f32) -> vec3f {
    let away = 1.0 - saturate(cosine);
    return mix(head_on, at_the_rim, away * away * away * away * away);
}

// The part of a light from this direction that reaches the eye: Lambert, and GGX with Smith visibility.
fn reflected(shading: Shading, toward_light: vec3f) -> vec3f {
    let halfway = safe_normalize(shading.toward_eye + toward_light);
    let facing_half = saturate(dot(shading.normal, halfway));
    let facing_light = saturate(dot(shading.normal, toward_light));
    let facing_eye = saturate(dot(shading.normal, shading.toward_eye));
    let alpha = shading.roughness * shading.roughness;
    let spread = alpha / (facing_half * facing_half * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / max(mix(2.0 * facing_light * facing_eye, facing_light + facing_eye, alpha), 1e-4);
    let mirrored = fresnel(shading.reflectance, vec3f(1.0), dot(shading.toward_eye, halfway));
    return (shading.diffuse + spread * spread * visibility * mirrored) * facing_light;
}

// The light that comes from all around.

fn ambient_light(shading: Shading, occlusion: f32) -> vec3f {
    let facing_eye = saturate(dot(shading.normal, shading.toward_eye));
    // A rough surface reflects from nearer to its normal than a mirror does.
    let mirrored = mix(reflect(-shading.toward_eye, shading.normal), shading.normal, shading.roughness * shading.roughness);
    if !SKY_LIGHT {
        let at_the_rim = max(vec3f(1.0 - shading.roughness), shading.reflectance);
        let gloss = fresnel(shading.reflectance, at_the_rim, facing_eye);
        return (shading.diffuse * two_tone_light(shading.normal) + gloss * two_tone_light(mirrored)) * occlusion;
    }
    let diffusion = textureSampleLevel(sky_diffusion, sky_sampler, in_sky_space(shading.normal), 0.0).rgb;
    let response = sky_response(shading.roughness, facing_eye);
    let once = saturate(shading.reflectance * response.x + response.y);
    // What a rough surface's facets pass between them before it leaves, after Fdez-Agüera. With it no light is lost.
    let missed = 1.0 - response.x - response.y;
    let mean_fresnel = shading.reflectance + (1.0 - shading.reflectance) / 21.0;
    let again = once * missed * mean_fresnel / max(1.0 - missed * mean_fresnel, vec3f(1e-3));
    let gloss = saturate(once + again);
    let scattered = shading.diffuse * (1.0 - gloss) * diffusion * surroundings.sky_intensity;
    return (gloss * sky_reflection(mirrored, shading.roughness) + scattered) * occlusion;
}

fn two_tone_light(direction: vec3f) -> vec3f {
    return mix(surroundings.ground_light.rgb, surroundings.sky_light.rgb, direction.y * 0.5 + 0.5);
}

// What to multiply the reflectance by and add to it, for an even sky: Karis's fit to the integral of GGX.
fn sky_response(roughness: f32, facing_eye: f32) -> vec2f {
    let fit = roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let rim = min(fit.x * fit.x, exp2(-9.28 * facing_eye)) * fit.x + fit.y;
    return vec2f(-1.04, 1.04) * rim + fit.zw;
}

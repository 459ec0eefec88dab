// What shows where no mesh does: the sky, through fog.

// In radians. The real one's is a third of this, and looks too small on a screen.
const SUN_RADIUS = 0.014;
const SUN_BRIGHTNESS = 30.0;
const FARTHEST = 1e6;

@fragment
fn background(pixel: Pixel) -> @location(0) vec4f {
    let on_near_plane = view.view_from_clip * vec4f(pixel.uv * 2.0 - 1.0, 1.0, 1.0);
    let world_from_view = transpose(mat3x3f(view.view_from_world[0].xyz, view.view_from_world[1].xyz, view.view_from_world[2].xyz));
    let offset = world_from_view * (on_near_plane.xyz / on_near_plane.w);
    let ray = select(safe_normalize(offset), view.forward, view.is_orthographic != 0u);
    let angle = max(length(dpdy(ray)), 1e-6);

    var light = vec4f(surroundings.clear_color, 0.0);
    if surroundings.is_sky_visible != 0u {
        let disc = saturate((SUN_RADIUS - distance(ray, sky.toward_sun)) / angle + 0.5) * saturate(ray.y / angle + 0.5);
        let color = sky_color(in_sky_space(ray), angle) + sky.sun * SUN_BRIGHTNESS * disc;
        light = vec4f(min(color * surroundings.sky_intensity * view.exposure, vec3f(3e4)), 1.0);
    }
    if FOG {
        // Fog of the sky's own colour would only blur it, so that covers no more than the horizon and the ground.
        let origin = view.eye + offset * f32(view.is_orthographic);
        let hidden = (1.0 - fog_clarity(origin, ray, FARTHEST)) * select(1.0 - smoothstep(0.0, FOG_ELEVATION, ray.y), 1.0, surroundings.has_fog_color != 0u);
        light = mix(light, fog_color(ray), hidden);
    }
    return light;
}

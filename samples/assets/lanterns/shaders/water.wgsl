// Ripples that bend the picture of the camera under the lake.
var<uniform> ripple = 0.02;
var<uniform> mirror_fov = 0.9;
var<uniform> mirror_gain = 4.0;
var mirror: texture_2d<f32>;
var mirror_sampler: sampler;

fn slope(at: vec2f) -> vec2f {
    var sum = vec2f(0.0);
    for (var wave = 0.0; wave < 7.0; wave += 1.0) {
        let heading = vec2f(sin(wave * 2.4) * 0.7, cos(wave * 2.4));
        let frequency = 1.3 * pow(1.45, wave);
        sum += heading * cos(dot(at, heading) * frequency + time() * sqrt(frequency) * 0.8 + sum.x * 1.2);
    }
    return sum / 3.0;
}

@surface
fn water(point: Point, standard: Surface) -> Surface {
    let away = distance(point.position, camera_position());
    let tilt = slope(point.position.xz) * ripple / (1.0 + away * 0.04);

    // The other camera sees this point where this one does, but upside down.
    let ray = -point.toward_camera;
    let right = cross(camera_forward(), camera_up());
    let across = vec2f(dot(ray, right), dot(ray, camera_up())) / dot(ray, camera_forward());
    let size = vec2f(textureDimensions(mirror));
    let uv = 0.5 + (across + tilt * vec2f(0.4, 1.0)) * vec2f(size.y / size.x, 1.0) / (2.0 * tan(mirror_fov / 2.0));
    let seen = textureSampleLevel(mirror, mirror_sampler, clamp(uv, vec2f(0.002), vec2f(0.998)), 0.0).rgb;

    var out = standard;
    out.occlusion = 0.0; // The picture already has the sky in it.
    out.normal = vec3f(tilt.x * 8.0, 1.0, tilt.y * 8.0);
    out.emissive = seen * mirror_gain * mix(0.2, 1.0, pow(1.0 - saturate(point.toward_camera.y), 4.0));
    return out;
}

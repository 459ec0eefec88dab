// Names every field, function and kind of parameter that a material's shader can.
var<uniform> wind = 0.3;
var<uniform> folds: i32;
var<uniform> stripes: u32;
var<uniform> wet = false;
var<uniform> drift: vec2f;
var<uniform> dye = vec3f(1.0);
var<uniform> hem: vec4f;
var paint: texture_2d<f32>;
var paint_sampler: sampler;
@linear var noise: texture_2d<f32>;

@vertex
fn flutter(standard: Vertex) -> Vertex {
    var out = standard;
    let place: vec3f = standard.origin + standard.local_position + camera_position() + camera_forward() + camera_up();
    let uv: vec2f = standard.uv + standard.second_uv + drift / picture_size();
    out.position += standard.normal * sin(time() + uv.x * f32(folds)) * wind;
    out.custom = vec4f(place, 1.0) * standard.color * standard.tint;
    return out;
}

@surface
fn weave(point: Point, standard: Surface) -> Surface {
    var out = standard;
    let place: vec3f = point.position + point.local_position + point.normal + point.toward_camera;
    let uv: vec2f = point.uv + point.second_uv + point.pixel;
    let shade: vec4f = point.color * point.tint * point.custom * hem * textureSample(paint, paint_sampler, uv);
    out.color *= dye * shade.rgb;
    out.emissive += place * f32(stripes);
    out.alpha = textureLoad(noise, vec2i(0), 0).r;
    out.metallic = select(0.0, 1.0, point.is_front);
    out.roughness = select(standard.roughness, 0.1, wet);
    out.occlusion *= 0.5;
    out.normal = -standard.normal;
    return out;
}

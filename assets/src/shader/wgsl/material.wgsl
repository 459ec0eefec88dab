// What a material's hooks take and return. `docs/shaders.md` gives their meanings. Fields may be added, never changed.

struct api__Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    second_uv: vec2f,
    color: vec4f,
    tint: vec4f,
    custom: vec4f,
    local_position: vec3f,
    origin: vec3f,
}

struct api__Point {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    second_uv: vec2f,
    color: vec4f,
    tint: vec4f,
    custom: vec4f,
    local_position: vec3f,
    toward_camera: vec3f,
    pixel: vec2f,
    is_front: bool,
}

struct api__Surface {
    color: vec3f,
    alpha: f32,
    metallic: f32,
    roughness: f32,
    normal: vec3f,
    occlusion: f32,
    emissive: vec3f,
}

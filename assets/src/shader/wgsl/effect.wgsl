// What an effect takes. `docs/shaders.md` gives the meanings. Fields may be added, never changed.

struct api__Pixel {
    color: vec3f,
    uv: vec2f,
}

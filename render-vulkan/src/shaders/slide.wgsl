// Copies a texture that a spot light projects into one level of the array that holds them all.

@group(0) @binding(0) var slide: texture_2d<f32>;
@group(0) @binding(1) var slide_sampler: sampler;

@fragment
fn copy_slide(pixel: Pixel) -> @location(0) vec4f {
    let color = textureSample(slide, slide_sampler, pixel.uv);
    return vec4f(color.rgb * color.a, 1.0);
}

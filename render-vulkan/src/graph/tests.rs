//! Graphs of a few passes, run under synchronisation validation.

use leveret_core::math::UVec2;

use super::*;
use crate::gpu::{Access, Commands, Device, Layering, PipelineCache, Timer};

const SHADER: &str = concat!(
    include_str!("../shaders/fullscreen.wgsl"),
    "@group(0) @binding(0) var source: texture_2d<f32>;
     @group(0) @binding(1) var layers: texture_2d_array<f32>;
     override IN_GREEN = false;
     @fragment fn add(pixel: Pixel) -> @location(0) vec4f {
         return textureLoad(source, vec2u(0), 0) + select(vec4f(0.2, 0, 0, 0), vec4f(0, 0.2, 0, 0), IN_GREEN);
     }
     @fragment fn sum(pixel: Pixel) -> @location(0) vec4f {
         return textureLoad(layers, vec2u(0), 0, 0) + textureLoad(layers, vec2u(0), 1, 0);
     }"
);

struct Bench {
    device: Rc<Device>,
    commands: Commands,
    descriptors: Descriptors,
    timer: Timer,
    pipelines: Pipelines,
    transients: Transients,
    program: Rc<Program>,
    result: Rc<Image>,
}

fn shape() -> ImageShape {
    ImageShape::new(UVec2::splat(64), vk::Format::R8G8B8A8_UNORM)
}

impl Bench {
    fn new() -> Self {
        let device = crate::gpu::tests::device();
        Self {
            commands: Commands::new(&device).unwrap(),
            descriptors: Descriptors::new(&device),
            timer: Timer::default(),
            pipelines: Pipelines::new(&device, PipelineCache::new(&device, None).unwrap()),
            transients: Transients::default(),
            program: Program::parse(SHADER, &device.adapter).unwrap(),
            result: Image::new(&device, shape(), Access::DRAW_COLOR.usage() | Access::COPY_FROM.usage()).unwrap(),
            device,
        }
    }

    /// The first pixel of the result.
    fn run(&mut self, graph: &Graph) -> [u8; 4] {
        let Self { commands, descriptors, timer, pipelines, transients, .. } = self;
        commands.begin().unwrap();
        Runner { commands, descriptors, timer, pipelines, transients }.run(graph).unwrap();
        commands.submit(None).unwrap();
        let pixels = commands.read_image(&self.result).unwrap();
        self.device.instance.log.check().unwrap();
        pixels.as_chunks().0[0]
    }

    /// Each pass adds 51 to the red of the one before it, but the last adds it to green.
    fn chain(&self, passes: usize) -> Graph {
        let mut graph = Graph::default();
        let mut last = graph.image(shape());
        graph.add(Pass::new("clear").color(last, Start::Clear([0.0; 4])));
        for left in (0..passes).rev() {
            let next = if left == 0 { graph.import(&self.result) } else { graph.image(shape()) };
            let group = graph.group(Group::default().with("source", last));
            let mut call = DrawCall::fullscreen(&self.program, "add", &[group]);
            call.state.switches = self.program.switches([("IN_GREEN", left == 0)]);
            graph.add(Pass::new("add").color(next, Start::Blank).with(call));
            last = next;
        }
        graph
    }
}

#[test]
fn a_chain_of_any_length_takes_two_images_and_two_pipelines() {
    let mut bench = Bench::new();
    let before = bench.device.allocated_bytes();
    assert_eq!(bench.run(&bench.chain(4)), [153, 51, 0, 0]);
    assert_eq!(bench.run(&bench.chain(1500)), [255, 51, 0, 0]);
    assert_eq!(bench.device.allocated_bytes(), 3 * before);
    assert_eq!(bench.program.pipelines.borrow().len(), 2);
    let times = bench.timer.read(&bench.commands).unwrap();
    assert_eq!(Vec::from_iter(times.iter().map(|pass| pass.name)), ["clear", "add"]);
}

#[test]
fn drawing_to_one_layer_keeps_the_others_and_new_images_push_out_unused_ones() {
    let mut bench = Bench::new();
    let before = bench.device.allocated_bytes();
    bench.run(&bench.chain(4));

    let mut graph = Graph::default();
    let (image, result) =
        (graph.image(ImageShape { layering: Layering::Array(2), ..shape() }), graph.import(&bench.result));
    for (layer, color) in [(0, [1.0, 0.0, 0.0, 0.0]), (1, [0.0, 0.0, 1.0, 0.0])] {
        graph.add(Pass::new("clear").color(Target { image, level: 0, layer }, Start::Clear(color)));
    }
    let group = graph.group(Group::default().with("layers", image));
    graph.add(Pass::new("sum").color(result, Start::Blank).with(DrawCall::fullscreen(&bench.program, "sum", &[group])));
    assert_eq!(bench.run(&graph), [255, 0, 255, 0]);
    assert!(bench.device.allocated_bytes() < 4 * before);
}

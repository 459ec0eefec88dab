//! Works out what each step of a graph reads and writes, and gives each image memory for as long as it is needed.

use std::rc::Rc;

use ash::vk;
use rustc_hash::FxHashSet;

use super::pipeline::{Attachments, Pipeline};
use super::{Graph, ImageId, Input, Pass, Pipelines, Start, Step, Target, Transients};
use crate::error::Result;
use crate::gpu::{Access, Device, Image};

#[derive(Clone, Copy)]
pub(super) struct Use {
    pub image: ImageId,
    pub access: Access,
    /// Whether what the image held before still matters.
    pub keeps_content: bool,
}

#[derive(Default)]
pub(super) struct StepPlan {
    pub uses: Vec<Use>,
    /// One for each draw call.
    pub pipelines: Vec<Rc<Pipeline>>,
}

/// Holds all that the frame needs alive.
pub(super) struct Plan {
    pub steps: Vec<StepPlan>,
    /// Each image that is used, with the last step that does.
    images: Vec<Option<(Rc<Image>, usize)>>,
}

impl Plan {
    pub fn new(
        graph: &Graph,
        device: &Rc<Device>,
        pipelines: &mut Pipelines,
        transients: &mut Transients,
    ) -> Result<Self> {
        let steps = graph.steps.iter().map(|step| match *step {
            Step::Pass(ref pass) => plan_pass(graph, pass, pipelines),
            Step::Copy { from, to, .. } => {
                let from = Use { image: from, access: Access::COPY_FROM, keeps_content: true };
                let to = Use { image: to, access: Access::COPY_TO, keeps_content: false };
                // Its levels are copied from one another.
                let uses = vec![from, to, Use { access: Access::COPY_FROM, ..to }];
                Ok(StepPlan { uses, ..StepPlan::default() })
            }
        });
        let steps = steps.collect::<Result<Vec<_>>>()?;
        let uses = || steps.iter().enumerate().flat_map(|(step, plan)| plan.uses.iter().map(move |used| (step, used)));

        let mut needs = vec![(vk::ImageUsageFlags::empty(), 0); graph.images.len()];
        for (step, used) in uses() {
            let (usage, last) = &mut needs[used.image.0 as usize];
            (*usage, *last) = (*usage | used.access.usage(), step);
        }
        let mut images = vec![None; graph.images.len()];
        for (step, used) in uses() {
            let index = used.image.0 as usize;
            let ((usage, last), node) = (needs[index], &graph.images[index]);
            let image = match (&images[index], &node.imported) {
                (Some(_), _) => continue,
                (None, Some(image)) => Rc::clone(image),
                (None, None) => {
                    assert!(!used.access.is_read(), "{:?} is read before anything has written it", node.shape);
                    transients.lend(device, node.shape, usage, (step, last))?
                }
            };
            assert!(image.usage.contains(usage), "{:?} was not made for {usage:?}", node.shape);
            images[index] = Some((image, last));
        }
        transients.end_frame();
        Ok(Self { steps, images })
    }

    pub fn image(&self, image: ImageId) -> &Rc<Image> {
        &self.images[image.0 as usize].as_ref().expect("a step uses it").0
    }

    pub fn is_used_after(&self, image: ImageId, step: usize) -> bool {
        self.images[image.0 as usize].as_ref().is_some_and(|(_, last)| *last > step)
    }
}

fn plan_pass(graph: &Graph, pass: &Pass, pipelines: &mut Pipelines) -> Result<StepPlan> {
    let [color, depth] = [pass.color, pass.depth].map(|attachment| Some(graph.shape(attachment?.0.image)));
    let attachments = Attachments {
        color: color.map(|shape| shape.format),
        depth: depth.map(|shape| shape.format),
        samples: color.or(depth).expect("a pass has an attachment").samples,
    };
    let write = |(Target { image, .. }, start): (Target, Start), access| {
        let shape = graph.shape(image);
        Use { image, access, keeps_content: start == Start::Keep || shape.levels * shape.layers() > 1 }
    };
    let mut plan = StepPlan::default();
    plan.uses.extend(pass.color.map(|color| write(color, Access::DRAW_COLOR)));
    plan.uses.extend(pass.resolve.map(|image| write((image.into(), Start::Blank), Access::DRAW_COLOR)));
    plan.uses.extend(pass.depth.map(|depth| write(depth, Access::DRAW_DEPTH)));
    let written = plan.uses.len();

    let mut seen = FxHashSet::default();
    for call in &pass.calls {
        let pipeline = pipelines.get(&call.program, (call.state, attachments))?;
        for (layout, group) in pipeline.groups.iter().zip(call.groups) {
            if !seen.insert((layout.raw.raw(), group)) {
                continue;
            }
            for variable in &layout.variables {
                let input = group.and_then(|group| graph.groups[group.0 as usize].get(&variable.name));
                match input.unwrap_or_else(|| panic!("the pass {} lacks `{}`", pass.name, variable.name)) {
                    Input::Image(image) => {
                        let is_written = plan.uses[..written].iter().any(|used| used.image == image);
                        assert!(!is_written, "the pass {} reads `{}` as it writes it", pass.name, variable.name);
                        plan.uses.push(Use { image, access: Access::SAMPLE, keeps_content: true });
                    }
                    Input::Buffer(_) | Input::Sampler(_) => {}
                }
            }
        }
        plan.pipelines.push(pipeline);
    }
    Ok(plan)
}

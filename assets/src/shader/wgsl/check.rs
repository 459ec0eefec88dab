//! Has naga check a rewritten shader beside the interface, and reads what it found.

use naga::valid::{Capabilities, GlobalUse, ModuleInfo, ShaderStages, ValidationFlags, Validator};
use naga::{Block, Expression, Function, Handle, Literal, Module, Scalar, Span, Statement, Type, TypeInner};

use super::binding::{Kind, Number};
use super::declarations::{Declarations, Hook};
use super::limits::{MOST_CALL_DEPTH, MOST_OPERATIONS, MOST_TYPE_BYTES};
use super::rewrite::{Rewritten, restored};
use super::tokens::Token;
use super::{API, Fault, Interface, OWN, messages};

/// Returns the shader's `var<uniform>`s.
pub(super) fn run(shader: &Rewritten, declared: &Declarations, interface: &Interface) -> Result<Vec<Number>, Fault> {
    // The interface comes first, so that a bracket left open meets the end of the text.
    let before = interface.functions.concat() + interface.structs;
    let places = Places { shader, start: before.len() };
    let module = naga::front::wgsl::parse_str(&(before + &shader.text))
        .map_err(|error| places.fault(error.labels().map(|(span, _)| span), &messages::unparsed(&error)))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
        // They go from the function inward.
        let spans = Vec::from_iter(error.spans().map(|(span, _)| *span));
        places.fault(spans.into_iter().rev(), &messages::invalid(error.as_inner(), &module))
    })?;
    let checked = Checked { module, info, places };
    checked.sizes()?;
    for hook in Hook::ALL {
        declared.hook(hook).map_or(Ok(()), |name| checked.hook(hook, name))?;
    }
    declared.numbers.iter().map(|&name| checked.number(name)).collect()
}

struct Places<'a> {
    shader: &'a Rewritten,
    /// Of the shader, in what naga read.
    start: usize,
}

impl Places<'_> {
    /// At the first of `spans` that is in the game's text.
    fn fault(&self, spans: impl IntoIterator<Item = Span>, cause: &str) -> Fault {
        let origin = |span: Span| self.shader.origin(span.to_range()?.start.checked_sub(self.start)?);
        Fault(spans.into_iter().find_map(origin).unwrap_or(0), restored(cause))
    }
}

struct Checked<'a> {
    module: Module,
    info: ModuleInfo,
    places: Places<'a>,
}

fn is_named(name: &Option<String>, prefix: &str, wanted: &str) -> bool {
    name.as_deref().and_then(|name| name.strip_prefix(prefix)) == Some(wanted)
}

impl Checked<'_> {
    fn sizes(&self) -> Result<(), Fault> {
        let Self { module, places, .. } = self;
        let too_large = format!("this takes more than the {MOST_TYPE_BYTES} bytes that a value may");
        let is_large = |kind: &TypeInner| kind.try_size(module.to_ctx()).is_none_or(|size| size > MOST_TYPE_BYTES);
        for (handle, variable) in module.global_variables.iter() {
            if is_large(&module.types[variable.ty].inner) {
                return Err(places.fault([module.global_variables.get_span(handle)], &too_large));
            }
        }
        // A function comes after all that it calls. Each has its operations and the depth of its calls.
        let mut costs: Vec<(usize, usize)> = Vec::new();
        for (handle, function) in module.functions.iter() {
            let (locals, expressions) = (&function.local_variables, &function.expressions);
            let locals = locals.iter().map(|(local, found)| (locals.get_span(local), &module.types[found.ty].inner));
            let values = expressions
                .iter()
                .map(|(value, _)| (expressions.get_span(value), self.info[handle][value].ty.inner_with(&module.types)));
            if let Some((span, _)) = locals.chain(values).find(|(_, kind)| is_large(kind)) {
                return Err(places.fault([span, module.functions.get_span(handle)], &too_large));
            }
            let (mut operations, mut depth) = (function.expressions.len(), 1);
            for_each_call(&function.body, &mut |callee| {
                let (more, below) = costs[callee.index()];
                (operations, depth) = (operations + more, depth.max(below + 1));
            });
            let refuse = |cause: String| Err(places.fault([module.functions.get_span(handle)], &cause));
            if depth > MOST_CALL_DEPTH {
                return refuse(format!("calls may be nested only {MOST_CALL_DEPTH} deep"));
            }
            if operations > MOST_OPERATIONS {
                return refuse(format!("this has over {MOST_OPERATIONS} operations, counting those of each call"));
            }
            costs.push((operations, depth));
        }
        Ok(())
    }

    fn hook(&self, hook: Hook, name: Token) -> Result<(), Fault> {
        let (types, attribute, (arguments, result)) = (&self.module.types, hook.attribute(), hook.signature());
        let is = |kind: Handle<Type>, wanted: Option<&str>| match wanted {
            Some(wanted) => is_named(&types[kind].name, API, wanted),
            None => kind_of(&types[kind].inner) == Some(Kind::Vector(3)),
        };
        let fits = |function: &Function| {
            is_named(&function.name, OWN, name.text)
                && function.arguments.len() == arguments.len()
                && function.arguments.iter().zip(arguments).all(|(found, (_, wanted))| is(found.ty, Some(wanted)))
                && function.result.as_ref().is_some_and(|found| is(found.ty, result))
        };
        let Some((handle, _)) = self.module.functions.iter().find(|(_, function)| fits(function)) else {
            let arguments = Vec::from_iter(arguments.iter().map(|(name, kind)| format!("{name}: {kind}"))).join(", ");
            let (function, result) = (name.text, result.unwrap_or("vec3f"));
            return Err(name.fault(format_args!("`@{attribute}` needs `fn {function}({arguments}) -> {result}`")));
        };
        let stages = self.info[handle].available_stages;
        if !stages.contains(ShaderStages::FRAGMENT) {
            return Err(name.fault("it calls what only a compute shader may"));
        }
        if hook == Hook::Vertex && !stages.contains(ShaderStages::VERTEX) {
            let remedy = "use `textureSampleLevel`, and no `textureSample`, `dpdx` or `fwidth`";
            return Err(name.fault(format_args!("a vertex has no neighbouring pixels; {remedy}")));
        }
        Ok(())
    }

    fn number(&self, name: Token) -> Result<Number, Fault> {
        let (module, text) = (&self.module, name.text);
        let found = module.global_variables.iter().find(|(_, variable)| is_named(&variable.name, OWN, text));
        let typed = |(handle, variable): (_, &naga::GlobalVariable)| {
            Some((handle, variable.init, kind_of(&module.types[variable.ty].inner)?))
        };
        let Some((handle, default, kind)) = found.and_then(typed) else {
            return Err(name.fault("a parameter is an `f32`, `i32`, `u32`, `bool`, `vec2f`, `vec3f` or `vec4f`"));
        };
        let mut functions = module.functions.iter().map(|(function, _)| function);
        if let Some(writer) = functions.find(|&function| self.info[function][handle].contains(GlobalUse::WRITE)) {
            let cause = format!("this function changes the parameter `{text}`; copy it to a `var` first");
            return Err(self.places.fault([module.functions.get_span(writer)], &cause));
        }
        let parts = default.map(|value| self.parts(value)).unwrap_or_default();
        let default = std::array::from_fn(|part| parts.get(part).copied().unwrap_or(0.0));
        Ok(Number { name: text.into(), kind, default })
    }

    /// The numbers in a constant, which naga has evaluated.
    fn parts(&self, value: Handle<Expression>) -> Vec<f32> {
        match self.module.global_expressions[value] {
            Expression::Literal(Literal::F32(number)) => vec![number],
            Expression::Literal(Literal::I32(number)) => vec![number as f32],
            Expression::Literal(Literal::U32(number)) => vec![number as f32],
            Expression::Literal(Literal::Bool(flag)) => vec![flag.into()],
            Expression::Constant(constant) => self.parts(self.module.constants[constant].init),
            Expression::Splat { size, value } => self.parts(value).repeat(size as usize),
            Expression::Compose { ref components, .. } => components.iter().flat_map(|&one| self.parts(one)).collect(),
            _ => vec![0.0; kind_of(self.info[value].inner_with(&self.module.types)).map_or(1, Kind::width)],
        }
    }
}

fn kind_of(inner: &TypeInner) -> Option<Kind> {
    match *inner {
        TypeInner::Scalar(Scalar::F32) => Some(Kind::Float),
        TypeInner::Scalar(Scalar::I32) => Some(Kind::Signed),
        TypeInner::Scalar(Scalar::U32) => Some(Kind::Unsigned),
        TypeInner::Scalar(Scalar::BOOL) => Some(Kind::Flag),
        TypeInner::Vector { size, scalar: Scalar::F32 } => Some(Kind::Vector(size as usize)),
        _ => None,
    }
}

fn for_each_call(block: &Block, visit: &mut dyn FnMut(Handle<Function>)) {
    for statement in block {
        match statement {
            Statement::Call { function, .. } => visit(*function),
            Statement::Block(inner) => for_each_call(inner, visit),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                for_each_call(first, visit);
                for_each_call(second, visit);
            }
            Statement::Switch { cases, .. } => cases.iter().for_each(|case| for_each_call(&case.body, visit)),
            _ => {}
        }
    }
}

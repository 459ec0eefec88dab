//! Finding a system's handlers, checking their signatures, and calling them.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, FnArg, Generics, Ident, Item, Result, ReturnType, Signature, Type, parse_quote};

use super::fields::Side;
use super::{head, keep, mentions, parameter_name};

const PHASES: [(&str, &str); 7] = [
    ("frame_start", "FrameStart"),
    ("fixed_update", "FixedUpdate"),
    ("simulate", "Simulate"),
    ("update", "Update"),
    ("late_update", "LateUpdate"),
    ("after_settle", "AfterSettle"),
    ("after_load", "AfterLoad"),
];

const NAMES: &str = "`update`, `fixed_update`, `late_update`, `frame_start`, `simulate`, `after_settle`, `after_load`, `on_match`, `on_unmatch`, or `on_` and any word for an event";

#[derive(PartialEq)]
enum Kind {
    Phase(&'static str),
    Match,
    Unmatch,
    Event,
}

#[derive(Clone, Copy, PartialEq)]
enum Parameter {
    Inputs,
    Outputs,
    Other,
    Context,
    Hook,
    World,
    Event,
}

pub struct Handler {
    name: Ident,
    kind: Kind,
    /// Each with the type that it refers to.
    parameters: Vec<(Parameter, Type)>,
    generics: Vec<Ident>,
    /// Its `#[cfg]` attributes.
    conditions: Vec<syn::Attribute>,
}

fn kind_of(name: &str) -> Option<Kind> {
    match name {
        "on_match" => Some(Kind::Match),
        "on_unmatch" => Some(Kind::Unmatch),
        _ if name.starts_with("on_") => Some(Kind::Event),
        _ => PHASES.iter().find(|(handler, _)| *handler == name).map(|(_, phase)| Kind::Phase(phase)),
    }
}

/// " Did you mean ..?", if a handler's name is close.
fn suggestion(name: &str) -> Option<String> {
    let known = PHASES.iter().map(|(handler, _)| *handler).chain(["on_match", "on_unmatch"]);
    let nearest = known.map(|known| (strsim::damerau_levenshtein(name, known), known)).min();
    nearest.filter(|(distance, _)| (1..=2).contains(distance)).map(|(_, known)| format!(" Did you mean `{known}`?"))
}

pub fn find(items: &mut [Item], system: &Ident, sides: [&Side; 3], errors: &mut Vec<Error>) -> Vec<Handler> {
    let (mut handlers, errors_before) = (Vec::new(), errors.len());
    for position in 0..items.len() {
        let Item::Fn(function) = &items[position] else { continue };
        let name = function.sig.ident.to_string();
        let Some(kind) = kind_of(&name) else {
            // A function that looks like one, and that nothing calls, was meant to be a handler.
            let is_private = matches!(function.vis, syn::Visibility::Inherited);
            let takes_fields = function
                .sig
                .inputs
                .iter()
                .any(|parameter| classify(parameter).is_ok_and(|(role, _)| role != Parameter::Event));
            let near_miss = suggestion(&name).is_some();
            if ((is_private && (takes_fields || near_miss)) || (takes_fields && near_miss))
                && mentions(quote!(#(#items)*), &name) == 1
            {
                let advice = suggestion(&name).unwrap_or_else(|| format!(" A handler is called {NAMES}."));
                errors.push(Error::new(
                    function.sig.ident.span(),
                    format!("`{name}` is not a handler, and nothing calls it.{advice}"),
                ));
            }
            continue;
        };
        let Some(parameters) = keep(check(&function.sig, &kind, sides), errors) else { continue };
        let generics = function
            .sig
            .generics
            .params
            .iter()
            .filter(|parameter| !matches!(parameter, syn::GenericParam::Lifetime(_)));
        let generics = generics.map(|parameter| parameter_name(parameter).clone()).collect();
        let conditions = function.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg")).cloned().collect();
        handlers.push(Handler { name: function.sig.ident.clone(), kind, parameters, generics, conditions });
        if let Item::Fn(function) = &mut items[position]
            && !function.attrs.iter().any(|attribute| attribute.path().is_ident("inline"))
        {
            // Not in a dev build, where editing one handler would then recompile the loops of all.
            function.attrs.push(parse_quote!(#[cfg_attr(not(debug_assertions), inline(always))]));
        }
    }
    if handlers.is_empty() && errors.len() == errors_before {
        errors.push(Error::new(system.span(), format!("`{system}` has no handler. Add a function called {NAMES}.")));
    }
    let [.., other] = sides;
    if other.item.is_some() && errors.len() == errors_before && !handlers.iter().any(Handler::takes_other) {
        let advice =
            "no handler takes `Other`, so it has no effect. Add `other: &Other` to an event handler, or remove it";
        errors.push(Error::new(other.span, advice));
    }
    handlers
}

fn classify(parameter: &FnArg) -> Result<(Parameter, Type)> {
    let FnArg::Typed(parameter) = parameter else {
        return Err(Error::new_spanned(parameter, "a handler has no `self`"));
    };
    let mut written = &*parameter.ty;
    while let Type::Group(group) = written {
        written = &group.elem;
    }
    let (reference, ty) =
        if let Type::Reference(reference) = written { (Some(reference), &*reference.elem) } else { (None, written) };
    let (role, mutable, why) = match head(ty).map(|(word, _)| word).as_deref() {
        Some("Inputs") => (Parameter::Inputs, false, "inputs are read-only"),
        Some("Outputs") => (Parameter::Outputs, true, "outputs are lent to be written"),
        Some("Other") => {
            (Parameter::Other, false, "the other entity is read-only, and is changed by sending it an event")
        }
        Some("Context") => (Parameter::Context, true, "the context is lent to send events and commands"),
        Some("Hook") => (Parameter::Hook, true, "the hook is lent to send events and commands"),
        Some("World") => (Parameter::World, true, "an exclusive handler has the whole world"),
        _ => (Parameter::Event, false, "an event is shared by all its handlers"),
    };
    if let Some(lifetime) =
        reference.and_then(|reference| reference.lifetime.as_ref()).filter(|lifetime| lifetime.ident == "static")
    {
        return Err(Error::new_spanned(
            lifetime,
            "a handler's parameters last only for the call. Remove `'static`, and copy what you want to keep",
        ));
    }
    if reference.is_none_or(|reference| reference.mutability.is_some() != mutable) {
        let wanted =
            format!("&{}{}", if mutable { "mut " } else { "" }, ty.to_token_stream().to_string().replace(' ', ""));
        return Err(Error::new_spanned(written, format!("{why}. Write `{wanted}`")));
    }
    Ok((role, ty.clone()))
}

fn check(signature: &Signature, kind: &Kind, sides: [&Side; 3]) -> Result<Vec<(Parameter, Type)>> {
    let name = &signature.ident;
    if let ReturnType::Type(..) = signature.output {
        let advice = match kind {
            Kind::Event => {
                "a function called `on_…` is an event handler, which returns nothing. If this is a helper, rename it"
            }
            _ => "a handler returns nothing. Write to `Outputs`, or send an event",
        };
        return Err(Error::new_spanned(&signature.output, advice));
    }
    let declared = || sides.iter().flat_map(|side| &side.generics.params).map(parameter_name);
    let own = signature.generics.params.iter().filter(|parameter| !matches!(parameter, syn::GenericParam::Lifetime(_)));
    if let Some(stranger) = own.map(parameter_name).find(|own| !declared().any(|declared| declared == *own)) {
        return Err(Error::new(
            stranger.span(),
            format!("`{stranger}` is not a parameter of `Inputs`, `Outputs` or `Other`. Use the same names as they do"),
        ));
    }
    if let Some(token) = signature.asyncness.map(|token| token.span).or(signature.unsafety.map(|token| token.span)) {
        return Err(Error::new(token, "a handler is a plain `fn`"));
    }
    let mut parameters: Vec<(Parameter, Type)> = Vec::new();
    for parameter in &signature.inputs {
        let classified = classify(parameter);
        let problem = match (classified.as_ref().map_or(Parameter::Event, |(role, _)| *role), kind) {
            (Parameter::Event, Kind::Event) if parameters.iter().any(|(role, _)| *role == Parameter::Event) => {
                "a handler takes one event. Write another `on_` function for this one".to_owned()
            }
            _ if classified.is_err() && (*kind == Kind::Event || names_a_role(parameter)) => return classified.map(|_| Vec::new()),
            (role, _) if parameters.iter().any(|(earlier, _)| *earlier == role) => "the handler already takes this".to_owned(),
            (Parameter::Context | Parameter::Hook, Kind::Unmatch) if parameters.is_empty() => String::new(),
            (_, Kind::Unmatch) => "`on_unmatch` takes only `&mut Hook` or `&mut Context`, since the entity's inputs and outputs may be gone".to_owned(),
            (Parameter::Hook, _) => "only `on_unmatch` takes a `Hook`. Write `&mut Context`".to_owned(),
            (Parameter::World, Kind::Phase("AfterSettle")) => "`after_settle` cannot be exclusive, since its changes would leave the world unsettled. Use another phase".to_owned(),
            (Parameter::World, Kind::Phase(_)) if signature.inputs.len() == 1 => String::new(),
            (Parameter::World, Kind::Phase(_)) => "an exclusive handler takes `&mut World` and nothing else".to_owned(),
            (Parameter::World, _) => format!("`{name}` cannot have the world. Take `&mut Context`, and use `cx.defer(|world| ..)`"),
            (Parameter::Event, Kind::Phase(_) | Kind::Match) => {
                format!("`{name}` takes any of `&Inputs`, `&mut Outputs` and `&mut Context`. Declare other data in `Inputs`; the time is `cx.dt()`")
            }
            (Parameter::Other, Kind::Phase(_) | Kind::Match) => {
                format!("`{name}` has no event, so no other entity. Take `&Other` in the handler of an `Encounter`, or declare a `Lookup` in `Inputs`")
            }
            (role @ (Parameter::Inputs | Parameter::Outputs | Parameter::Other), _) if sides[role as usize].item.is_none() => {
                format!("this system has no `struct {}`. Declare it, or remove this parameter", sides[role as usize].name)
            }
            _ => String::new(),
        };
        if !problem.is_empty() {
            return Err(Error::new_spanned(parameter, problem));
        }
        parameters.push(classified?);
    }
    if *kind == Kind::Event && parameters.iter().all(|(role, _)| *role != Parameter::Event) {
        let advice =
            suggestion(&name.to_string()).unwrap_or_else(|| " Add a parameter such as `hit: &Hit`.".to_owned());
        return Err(Error::new(
            name.span(),
            format!("`{name}` would be an event handler, but takes no event.{advice}"),
        ));
    }
    Ok(parameters)
}

fn names_a_role(parameter: &FnArg) -> bool {
    ["Inputs", "Outputs", "Other", "Context", "Hook", "World", "self"]
        .iter()
        .any(|word| mentions(parameter.to_token_stream(), word) > 0)
}

impl Handler {
    pub fn takes_other(&self) -> bool {
        self.parameters.iter().any(|(role, _)| *role == Parameter::Other)
    }

    /// Returns the items that call it, and the statement that adds it to the system's builder, `__builder`.
    pub fn generate(
        &self,
        number: usize,
        [inputs, outputs, other]: [&Side; 3],
        generics: &Generics,
        leveret: &TokenStream,
    ) -> (TokenStream, TokenStream) {
        let Self { name, generics: own, conditions: cfg, .. } = self;
        let function = quote_spanned!(name.span()=> #name::<#(#own),*>);
        let takes = |wanted| self.parameters.iter().find(|(role, _)| *role == wanted).map(|(_, ty)| ty);
        let ((input_pattern, inputs), (output_pattern, outputs)) = (inputs.unpack(), outputs.unpack());
        let (other_pattern, other_value) = if self.takes_other() { other.unpack() } else { (quote!(_), quote!()) };
        let arguments = self.parameters.iter().map(|(role, _)| match role {
            Parameter::Inputs => quote!(&#inputs),
            Parameter::Outputs => quote!(&mut #outputs),
            Parameter::Other => quote!(&#other_value),
            Parameter::Event => quote!(__argument),
            _ => quote!(__context),
        });
        let call = quote!(#function(#(#arguments),*));
        let event = takes(Parameter::Event);
        let (registration, has_kernel) = match self.kind {
            Kind::Phase(phase) => {
                let phase = format_ident!("{phase}");
                match takes(Parameter::World) {
                    Some(_) => (quote!(exclusive(#leveret::__macros::Phase::#phase, #function)), false),
                    None => (quote!(phase::<#number>(#leveret::__macros::Phase::#phase)), true),
                }
            }
            Kind::Match => (quote!(on_match::<#number>()), true),
            Kind::Unmatch => (quote!(on_unmatch(|__context| #call)), false),
            Kind::Event => (quote_spanned!(event.span()=> event::<#number, #event>()), true),
        };
        let (parameters, type_arguments, conditions) = generics.split_for_impl();
        let argument = event.map_or(quote!(()), ToTokens::to_token_stream);
        let other_items = if self.takes_other() {
            let (list, names) = (other.type_list(), other.fields.iter().map(|field| field.name.to_string()));
            quote! {
                type Other = #list;

                const OTHER_NAMES: &'static [&'static str] = &[#(#names),*];

                #[inline(always)]
                fn other(__argument: &Self::Argument) -> ::core::option::Option<#leveret::Entity> {
                    <#argument as #leveret::Encounter>::other(__argument)
                }
            }
        } else {
            quote!(
                type Other = ();
            )
        };
        let implementation = quote! {
            #(#cfg)*
            impl #parameters #leveret::__macros::Handler<#number> for __System #type_arguments #conditions {
                type Argument = #argument;
                #other_items

                #[inline(always)]
                fn call<'__a>(
                    #input_pattern: <Self::Inputs as #leveret::__macros::InputItem>::Item<'__a>,
                    #output_pattern: <Self::Outputs as #leveret::__macros::OutputItem>::Item<'__a>,
                    #other_pattern: <Self::Other as #leveret::__macros::InputItem>::Item<'__a>,
                    __argument: &Self::Argument,
                    __context: &mut #leveret::Context<'_>,
                ) {
                    #call
                }
            }
        };
        (
            if has_kernel { implementation } else { TokenStream::new() },
            quote!(#(#cfg)* let __builder = __builder.#registration;),
        )
    }
}

//! `#[system]`. It leaves handler bodies exactly as they were written, and generates no `unsafe`.

mod fields;
mod handlers;
mod options;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, GenericParam, Generics, Item, ItemMod, Result, parse_quote};

use self::fields::Side;
use crate::framework;

pub fn expand(options: TokenStream, module: TokenStream) -> TokenStream {
    let mut module = match syn::parse2::<Item>(module.clone()) {
        Ok(Item::Mod(module)) if module.content.is_some() => module,
        Ok(other) => {
            let advice = "`#[system]` goes on a module with a body: `#[system] mod name { .. }`";
            return [
                Error::new(proc_macro2::Span::call_site(), advice).into_compile_error(),
                other.into_token_stream(),
            ]
            .into_iter()
            .collect();
        }
        // The compiler says it better, and an editor can go on completing half-written code.
        Err(_) => return module,
    };
    let leveret = framework();
    let mut errors = Vec::new();
    let maker = generate(&mut module, options, &leveret, &mut errors);
    let errors = errors.into_iter().map(Error::into_compile_error);
    quote!(#(#errors)* #module #maker)
}

/// Rewrites the module, and returns the function that stands beside it. Whatever is wrong is left out and
/// reported, so that one mistake gives one error.
fn generate(module: &mut ItemMod, options: TokenStream, leveret: &TokenStream, errors: &mut Vec<Error>) -> TokenStream {
    let ItemMod { ident: name, vis, attrs, content, .. } = module;
    let items = &mut content.as_mut().expect("checked by the caller").1;
    let [mut inputs, mut outputs, mut other] =
        ["Inputs", "Outputs", "Other"].map(|name| Side::find(items, name, errors));
    fields::reconcile(&mut inputs, &mut outputs, leveret, errors);
    let other_is_valid = fields::reconcile_other(&mut other, &outputs, leveret, errors);
    let sides = [&inputs, &outputs, &other];
    sides.iter().for_each(|side| side.rewrite(items, leveret));

    let generics = merge(sides.map(|side| &side.generics));
    let (parameters, arguments, conditions) = generics.split_for_impl();
    let turbofish = arguments.as_turbofish();
    let mut handlers = handlers::find(items, name, sides, errors);
    handlers.retain(|handler| other_is_valid || !handler.takes_other());
    let (mut implementations, mut registrations) = (Vec::new(), Vec::new());
    for (number, handler) in handlers.iter().enumerate() {
        let (implementation, registration) = handler.generate(number, sides, &generics, leveret);
        implementations.push(implementation);
        registrations.push(registration);
    }

    let types = generics.type_params().map(|parameter| &parameter.ident);
    let (input_list, output_list) = (inputs.type_list(), outputs.type_list());
    let checks =
        [&inputs, &outputs].into_iter().chain(other_is_valid.then_some(&other)).map(|side| side.checks(leveret));
    let names = inputs.fields.iter().chain(&outputs.fields).map(|field| field.name.to_string());
    let location = quote_spanned!(name.span()=> ::core::concat!(::core::file!(), ":", ::core::line!()));
    items.push(Item::Verbatim(quote! {
        struct __System #parameters (::core::marker::PhantomData<(#(#types,)*)>) #conditions;

        impl #parameters #leveret::__macros::Definition for __System #arguments #conditions {
            type Inputs = #input_list;
            type Outputs = #output_list;
        }

        #(#implementations)*

        pub(super) fn __system #parameters (__name: #leveret::__macros::NamedType) -> #leveret::System #conditions {
            #(#checks)*
            let __builder = #leveret::__macros::Builder::<__System #arguments>::new(__name, #location, &[#(#names),*]);
            #(#registrations)*
            __builder.finish()
        }
    }));

    let options = keep(options::parse(options, leveret), errors);
    let documentation = attrs
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc") && matches!(attribute.style, syn::AttrStyle::Outer));
    quote! {
        #(#documentation)*
        #[allow(missing_docs)]
        #vis fn #name #parameters () -> #leveret::System #conditions {
            #name::__system #turbofish (#leveret::__macros::name_of(#name #turbofish)) #options
        }
    }
}

fn keep<T>(result: Result<T>, errors: &mut Vec<Error>) -> Option<T> {
    result.map_err(|error| errors.push(error)).ok()
}

/// The parameters of the structs, matched by name, with the bounds of all.
fn merge(sides: [&Generics; 3]) -> Generics {
    let mut merged = Generics::default();
    for parameter in sides.iter().flat_map(|side| &side.params) {
        let known = merged.params.iter().position(|known| parameter_name(known) == parameter_name(parameter));
        match (known.map(|known| &mut merged.params[known]), parameter) {
            (Some(GenericParam::Type(known)), GenericParam::Type(again)) => known.bounds.extend(again.bounds.clone()),
            (Some(_), _) => {}
            (None, _) => merged.params.push(parameter.clone()),
        }
    }
    merged.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
    let conditions = sides.iter().flat_map(|side| &side.where_clause).flat_map(|clause| clause.predicates.clone());
    merged.make_where_clause().predicates.extend(conditions);
    merged
}

fn parameter_name(parameter: &GenericParam) -> &syn::Ident {
    match parameter {
        GenericParam::Type(parameter) => &parameter.ident,
        GenericParam::Const(parameter) => &parameter.ident,
        GenericParam::Lifetime(parameter) => &parameter.lifetime.ident,
    }
}

/// How often a word occurs.
pub fn mentions(tokens: TokenStream, word: &str) -> usize {
    let each = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => mentions(group.stream(), word),
        TokenTree::Ident(ident) => usize::from(ident == word),
        _ => 0,
    });
    each.sum()
}

/// The last word of a type's path, and its type arguments: `Required` and `[Team]` for `a::Required<Team>`.
fn head(ty: &syn::Type) -> Option<(String, Vec<&syn::Type>)> {
    let segment = match ty {
        syn::Type::Path(path) => path.path.segments.last()?,
        syn::Type::Group(group) => return head(&group.elem),
        _ => return None,
    };
    let mut types = Vec::new();
    if let syn::PathArguments::AngleBracketed(arguments) = &segment.arguments {
        types.extend(
            arguments
                .args
                .iter()
                .filter_map(|argument| if let syn::GenericArgument::Type(ty) = argument { Some(ty) } else { None }),
        );
    }
    Some((segment.ident.to_string(), types))
}

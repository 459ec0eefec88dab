//! The derives: `Data` field by field, and the trait that says what kind of state a type is.

mod methods;
mod options;
mod shape;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Error, Expr, Result, Token, Type, parse_quote};

use crate::system::mentions;
use crate::{framework, systems};
use options::{Item, Part};

pub fn expand(item: TokenStream, kind: Option<&str>) -> TokenStream {
    syn::parse2(item).and_then(|item| implement(&item, kind)).unwrap_or_else(Error::into_compile_error)
}

/// `family` is the path of a trait within the built-in systems.
pub fn expand_member(item: TokenStream, family: &TokenStream) -> TokenStream {
    let expand = |input: DeriveInput| {
        if let Some(parameter) = input.generics.params.first() {
            return Err(Error::new_spanned(parameter, "files name this type, so it cannot be generic"));
        }
        let (leveret, systems, name, data) = (framework(), systems(), &input.ident, implement(&input, None)?);
        let macros = quote!(#leveret::__macros);
        Ok(quote! {
            #data
            #[automatically_derived]
            impl #leveret::reflect::Member for #name {}
            const _: () = {
                #[#macros::linkme::distributed_slice(#macros::LISTINGS)]
                #[linkme(crate = #macros::linkme)]
                static __MEMBER: &(dyn ::core::any::Any + ::core::marker::Send + ::core::marker::Sync) =
                    &#macros::Listing::<dyn #systems::#family>::new::<#name>(|__input| {
                        ::core::result::Result::Ok(::std::boxed::Box::new(<#name as #leveret::Data>::read_data(__input)?))
                    });
            };
        })
    };
    syn::parse2(item).and_then(expand).unwrap_or_else(Error::into_compile_error)
}

fn implement(input: &DeriveInput, kind: Option<&str>) -> Result<TokenStream> {
    let (leveret, name, item) = (framework(), &input.ident, Item::parse(input, kind)?);
    let mut generics = input.generics.clone();
    let is_generic = !generics.params.is_empty();
    if is_generic {
        generics.make_where_clause().predicates.extend(bounds(input, &item, &leveret));
    }
    let (shape, methods) = (shape::describe(&item, &leveret), methods::implement(&item, &leveret));
    let (parameters, arguments, conditions) = generics.split_for_impl();
    let mut output = quote! {
        #[automatically_derived]
        impl #parameters #leveret::Data for #name #arguments #conditions {
            const SHAPE: &'static #leveret::reflect::Shape = #shape;
            #methods
        }
    };
    let Some(kind) = kind else { return Ok(output) };
    let body = match kind {
        "Component" => set_up(&input.attrs, &item, &leveret)?,
        "Event" => routing(&input.attrs)?,
        _ => TokenStream::new(),
    };
    if is_generic {
        generics.make_where_clause().predicates.push(parse_quote!(Self: ::core::marker::Send + ::core::marker::Sync));
    } else {
        let constructor = format_ident!("of_{}", kind.to_lowercase());
        // The lint sees the link section only in the crate that declares the list, and a game may forbid allowing it.
        let is_core = std::env::var("CARGO_CRATE_NAME").is_ok_and(|name| name == "leveret_core");
        let allowance = is_core.then(|| quote!(#[allow(unsafe_code)]));
        output.extend(quote! {
            #allowance
            const _: () = {
                #[#leveret::__macros::linkme::distributed_slice(#leveret::__macros::DERIVED)]
                #[linkme(crate = #leveret::__macros::linkme)]
                static __TYPE: #leveret::reflect::StateType = #leveret::reflect::StateType::#constructor::<#name>();
            };
        });
    }
    let (kind, (parameters, arguments, conditions)) = (format_ident!("{kind}"), generics.split_for_impl());
    output.extend(quote! {
        #[automatically_derived]
        impl #parameters #leveret::#kind for #name #arguments #conditions { #body }
    });
    Ok(output)
}

/// Bounding the parameters that are used, not a field's type, lets a type contain itself.
fn bounds(input: &DeriveInput, item: &Item<'_>, leveret: &TokenStream) -> Vec<syn::WherePredicate> {
    let mut bounds = item.bounds.clone().unwrap_or_default();
    for parameter in input.generics.type_params().map(|parameter| &parameter.ident) {
        bounds.push(parse_quote!(#parameter: 'static));
        if item.bounds.is_some() {
            continue;
        }
        let holds = |ty: &Type| mentions(quote!(#ty), &parameter.to_string()) > 0;
        for Part { ty, skipped, default, .. } in item.parts().filter(|part| holds(part.ty)) {
            match (skipped, default) {
                (false, _) => bounds.extend(uses(ty, parameter).iter().map(|ty| parse_quote!(#ty: #leveret::Data))),
                (true, None) => bounds.push(parse_quote!(#ty: ::core::default::Default)),
                (true, Some(_)) => {}
            }
        }
        bounds.extend(item.stored.iter().filter(|ty| holds(ty)).map(|ty| parse_quote!(#ty: #leveret::Data)));
    }
    bounds
}

/// What must be data for `ty` to be: the parameter or its associated types. Markers and handles need neither.
fn uses<'a>(ty: &'a Type, parameter: &syn::Ident) -> Vec<&'a Type> {
    let inside = |ty| uses(ty, parameter);
    match ty {
        Type::Array(syn::TypeArray { elem, .. })
        | Type::Slice(syn::TypeSlice { elem, .. })
        | Type::Group(syn::TypeGroup { elem, .. })
        | Type::Paren(syn::TypeParen { elem, .. }) => inside(elem),
        Type::Tuple(tuple) => tuple.elems.iter().flat_map(inside).collect(),
        Type::Path(syn::TypePath { qself: None, path }) if path.segments[0].ident != *parameter => {
            let last = path.segments.last().filter(|last| last.ident != "PhantomData" && last.ident != "Handle");
            let Some(syn::PathArguments::AngleBracketed(list)) = last.map(|last| &last.arguments) else {
                return Vec::new();
            };
            let types = list
                .args
                .iter()
                .filter_map(|one| if let syn::GenericArgument::Type(ty) = one { Some(ty) } else { None });
            types.flat_map(inside).collect()
        }
        _ => Vec::from_iter((mentions(quote!(#ty), &parameter.to_string()) > 0).then_some(ty)),
    }
}

fn routing(attributes: &[Attribute]) -> Result<TokenStream> {
    let mut body = TokenStream::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("event")) {
        attribute.parse_nested_meta(|option| {
            if !option.path.is_ident("everyone") {
                return Err(option.error("an event's one option is `everyone`"));
            }
            body = quote!(
                const IS_FOR_EVERYONE: bool = true;
            );
            Ok(())
        })?;
    }
    Ok(body)
}

fn set_up(attributes: &[Attribute], item: &Item<'_>, leveret: &TokenStream) -> Result<TokenStream> {
    let mut calls = Vec::new();
    calls.extend(item.native.iter().map(|(member, create)| quote!(__setup.native(|this| &mut this.#member, #create);)));
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("component")) {
        attribute.parse_nested_meta(|option| {
            let method = &option.path;
            if method.is_ident("requires") || method.is_ident("owns") {
                let list;
                syn::parenthesized!(list in option.input);
                let types = Punctuated::<Type, Token![,]>::parse_terminated(&list)?;
                calls.extend(types.iter().map(|ty| quote!(__setup.#method::<#ty>();)));
            } else if option.path.is_ident("on_add") || option.path.is_ident("on_remove") {
                let hook = option.value()?.parse::<Expr>()?;
                calls.push(quote!(__setup.#method(#hook);));
            } else if method.is_ident("tracked") {
                calls.push(quote!(__setup.#method();));
            } else {
                return Err(option.error(
                    "a component's options are `requires(A, B)`, `owns(A, B)`, `tracked`, `on_add = f` and \
                     `on_remove = f`",
                ));
            }
            Ok(())
        })?;
    }
    Ok(if calls.is_empty() {
        TokenStream::new()
    } else {
        quote!(fn set_up(__setup: &mut #leveret::ComponentSetup<'_, Self>) { #(#calls)* })
    })
}

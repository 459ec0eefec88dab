//! The derives: `Data` field by field, and the trait that says what kind of state a type is.

mod methods;
mod options;
mod shape;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Error, Expr, Result, Token, Type, parse_quote};

use crate::framework;
use crate::system::mentions;
use options::{Item, Part};

pub fn expand(item: TokenStream, kind: Option<&str>) -> TokenStream {
    syn::parse2(item).and_then(|item| implement(&item, kind)).unwrap_or_else(Error::into_compile_error)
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
    let body = if kind == "Component" { set_up(&input.attrs, &item, &leveret)? } else { TokenStream::new() };
    if is_generic {
        generics.make_where_clause().predicates.push(parse_quote!(Self: Send + Sync));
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
    let mut bounds = Vec::new();
    for parameter in input.generics.type_params().map(|parameter| &parameter.ident) {
        bounds.push(parse_quote!(#parameter: 'static));
        let names = |ty: &Type, name: &str| mentions(quote!(#ty), name) > 0;
        let holds = |ty: &Type| names(ty, &parameter.to_string()) && !names(ty, "PhantomData");
        for Part { ty, skipped, default, .. } in item.parts().filter(|part| holds(part.ty)) {
            match (skipped, default) {
                (false, _) => bounds.push(parse_quote!(#parameter: #leveret::Data)),
                (true, None) => bounds.push(parse_quote!(#ty: ::core::default::Default)),
                (true, Some(_)) => {}
            }
        }
        bounds.extend(item.stored.iter().filter(|ty| holds(ty)).map(|ty| parse_quote!(#ty: #leveret::Data)));
    }
    bounds
}

fn set_up(attributes: &[Attribute], item: &Item<'_>, leveret: &TokenStream) -> Result<TokenStream> {
    let mut calls = Vec::new();
    for Part { member, native, .. } in item.parts() {
        calls.extend(native.iter().map(|create| quote!(__setup.native(|this| &mut this.#member, #create);)));
    }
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
            } else {
                return Err(option.error(
                    "a component's options are `requires(A, B)`, `owns(A, B)`, `on_add = f` and `on_remove = f`",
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

//! The derives: `Data` field by field, and the trait that says what kind of state a type is.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Error, Expr, Fields, Result, Token, Type, parse_quote};

use crate::{framework, respan};

pub fn expand(item: TokenStream, kind: Option<&str>) -> TokenStream {
    syn::parse2(item).and_then(|item| implement(item, kind)).unwrap_or_else(Error::into_compile_error)
}

fn implement(mut item: DeriveInput, kind: Option<&str>) -> Result<TokenStream> {
    let (leveret, name) = (framework(), item.ident.clone());
    let variants: Vec<(TokenStream, &Fields)> = match &item.data {
        syn::Data::Struct(data) => vec![(quote!(Self), &data.fields)],
        syn::Data::Enum(data) => {
            data.variants.iter().map(|syn::Variant { ident, fields, .. }| (quote!(Self::#ident), fields)).collect()
        }
        syn::Data::Union(_) => return Err(Error::new(name.span(), "a union cannot be game state. Use an enum")),
    };
    let is_generic = item.generics.type_params().next().is_some();
    let (mut hash_arms, mut map_arms, mut bounds) = (Vec::new(), Vec::new(), Vec::<syn::WherePredicate>::new());
    for (position, (path, fields)) in (0u32..).zip(&variants) {
        let (mut bindings, mut hashes, mut maps) = (Vec::new(), Vec::new(), Vec::new());
        hashes.extend((variants.len() > 1).then(|| quote!(#leveret::Data::hash_state(&#position, __hasher);)));
        for (number, (field, member)) in fields.iter().zip(fields.members()).enumerate() {
            if is_skipped(&field.attrs)? {
                continue;
            }
            let (ty, binding) = (&field.ty, format_ident!("__field{number}"));
            let data = respan(&quote!(#leveret::Data), ty.span());
            bindings.push(quote!(#member: #binding));
            hashes.push(quote_spanned!(ty.span()=> <#ty as #data>::hash_state(#binding, __hasher);));
            maps.push(quote_spanned!(ty.span()=> <#ty as #data>::map_entities(#binding, __visit);));
            // Bounding the parameters that are used, not the field's type, lets a type contain itself.
            for parameter in item.generics.type_params().map(|parameter| &parameter.ident) {
                if needs_data(quote!(#ty), parameter) {
                    bounds.push(parse_quote!(#parameter: #leveret::Data));
                }
            }
        }
        hash_arms.push(quote!(#path { #(#bindings,)* .. } => { #(#hashes)* }));
        map_arms.push(quote!(#path { #(#bindings,)* .. } => { #(#maps)* }));
    }
    let subject = if variants.is_empty() { quote!(*self) } else { quote!(self) };
    item.generics.make_where_clause().predicates.extend(bounds);
    let (parameters, arguments, conditions) = item.generics.split_for_impl();
    let mut output = quote! {
        #[automatically_derived]
        impl #parameters #leveret::Data for #name #arguments #conditions {
            fn hash_state(&self, __hasher: &mut #leveret::StateHasher) {
                match #subject { #(#hash_arms)* }
            }

            #[inline]
            fn map_entities(&mut self, __visit: &mut dyn FnMut(&mut #leveret::Entity)) {
                match #subject { #(#map_arms)* }
            }
        }
    };
    if let Some(kind) = kind {
        let body = if kind == "Component" { set_up(&item.attrs, &leveret)? } else { TokenStream::new() };
        if is_generic {
            item.generics.make_where_clause().predicates.push(parse_quote!(Self: Send + Sync + 'static));
        }
        let (kind, (parameters, arguments, conditions)) = (format_ident!("{kind}"), item.generics.split_for_impl());
        output.extend(quote! {
            #[automatically_derived]
            impl #parameters #leveret::#kind for #name #arguments #conditions { #body }
        });
    }
    Ok(output)
}

/// Whether a field's type holds a value of the type parameter.
fn needs_data(ty: TokenStream, parameter: &syn::Ident) -> bool {
    crate::system::mentions(ty.clone(), &parameter.to_string()) > 0 && crate::system::mentions(ty, "PhantomData") == 0
}

fn is_skipped(attributes: &[Attribute]) -> Result<bool> {
    let mut skipped = false;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("data")) {
        attribute.parse_nested_meta(|option| {
            skipped = option.path.is_ident("skip");
            if skipped { Ok(()) } else { Err(option.error("the only option is `#[data(skip)]`")) }
        })?;
    }
    Ok(skipped)
}

fn set_up(attributes: &[Attribute], leveret: &TokenStream) -> Result<TokenStream> {
    let mut calls = Vec::new();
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

//! The functions that go through a value field by field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::options::{Case, Item, Part};
use crate::respan;

pub fn implement(item: &Item<'_>, leveret: &TokenStream) -> TokenStream {
    let macros = quote!(#leveret::__macros);
    let [write, read, map] = match &item.stored {
        _ if item.transient => [quote!(), quote!(__input.transient()), quote!()],
        Some(stored) => [
            quote!(#leveret::Data::write_data(&<#stored as ::core::convert::From<&Self>>::from(self), __out)),
            quote!(#macros::read_stored::<Self, #stored>(__input)),
            quote!(#macros::map_stored::<Self, #stored>(self, __visit)),
        ],
        None => [
            each_field(item, leveret, quote!(write_data), quote!(__out), item.is_enum),
            read(item, leveret),
            each_field(item, leveret, quote!(map_entities), quote!(__visit), false),
        ],
    };
    let lend = item.cases.first().filter(|case| !item.is_enum && case.kept().next().is_some()).map(|case| {
        let arms = case.kept().enumerate().map(|(position, part)| {
            let (lend, member) = (member_of(part, leveret, &quote!(as_reflect)), &part.member);
            quote!(#position => ::core::option::Option::Some(#lend(&mut self.#member)),)
        });
        quote! {
            fn field_at(&mut self, __position: usize) -> ::core::option::Option<&mut dyn #macros::Reflect> {
                match __position { #(#arms)* _ => ::core::option::Option::None }
            }
        }
    });
    quote! {
        #[inline]
        fn write_data(&self, __out: &mut #macros::Writer) { #write }

        #[inline]
        fn read_data(__input: &mut #macros::Reader<'_>) -> ::core::result::Result<Self, #leveret::reflect::DataError> {
            #read
        }

        #[inline]
        fn map_entities(&mut self, __visit: &mut dyn FnMut(&mut #leveret::Entity)) { #map }

        #lend
    }
}

/// A member of `Data` for a field's type. If that is not `Data`, every use gives the same error, which is shown once.
pub fn member_of(part: &Part<'_>, leveret: &TokenStream, method: &TokenStream) -> TokenStream {
    let (ty, data) = (part.ty, respan(&quote!(#leveret::Data), part.ty.span()));
    quote_spanned!(ty.span()=> <#ty as #data>::#method)
}

fn each_field(
    item: &Item<'_>,
    leveret: &TokenStream,
    method: TokenStream,
    argument: TokenStream,
    writes_variant: bool,
) -> TokenStream {
    let arms = item.cases.iter().enumerate().map(|(position, case)| {
        let (path, members) = (&case.path, case.kept().map(|part| &part.member));
        let bindings: Vec<_> = (0..case.kept().count()).map(|number| format_ident!("__field{number}")).collect();
        let calls = case.kept().map(|part| member_of(part, leveret, &method));
        let variant = writes_variant.then(|| quote!(#argument.count(#position);));
        quote!(#path { #(#members: #bindings,)* .. } => { #variant #(#calls(#bindings, #argument);)* })
    });
    let subject = if item.cases.is_empty() { quote!(*self) } else { quote!(self) };
    quote!(match #subject { #(#arms)* })
}

fn read(item: &Item<'_>, leveret: &TokenStream) -> TokenStream {
    let build = |Case { path, parts, .. }: &Case<'_>| {
        let members = parts.iter().map(|part| &part.member);
        let values = parts.iter().map(|part| match (part.skipped, &part.default, part.ty) {
            (true, Some(default), _) => quote!(#default),
            (true, None, ty) => quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default()),
            (false, ..) => [member_of(part, leveret, &quote!(read_data)), quote!((__input)?)].into_iter().collect(),
        });
        quote!(::core::result::Result::Ok(#path { #(#members: #values),* }))
    };
    match item.cases.first() {
        Some(case) if !item.is_enum => build(case),
        _ => {
            let (positions, cases) = (0..item.cases.len(), item.cases.iter().map(build));
            quote!(match __input.count()? { #(#positions => #cases,)* _ => __input.no_such_variant() })
        }
    }
}

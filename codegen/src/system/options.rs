//! The options in `#[system(..)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use syn::{Expr, Result};

/// Returns the calls that apply them to a `System`.
pub fn parse(options: TokenStream, leveret: &TokenStream) -> Result<TokenStream> {
    let mut calls = TokenStream::new();
    let parser = syn::meta::parser(|option| {
        let method = &option.path;
        if !["stage", "before", "after", "run_if"].iter().any(|known| method.is_ident(known)) {
            return Err(option.error("a system's options are `stage`, `before`, `after` and `run_if`"));
        }
        calls.extend(match option.value()?.parse::<Expr>()? {
            Expr::Path(stage) if method.is_ident("stage") && stage.path.get_ident().is_some() => {
                quote!(.in_stage(#leveret::Stage::#stage))
            }
            stage if method.is_ident("stage") => quote!(.in_stage(#stage)),
            value => quote!(.#method(#value)),
        });
        Ok(())
    });
    parser.parse2(options).map(|()| calls)
}

//! Rust's literals, as atoms and strings.

use proc_macro2::Literal;
use solver_model::diagnostic::Diagnostic;
use solver_model::span::Span;
use syn::Lit;

use super::TokenKind;

/// What `token`, which lies at `span`, stands for.
pub(super) fn read(token: &Literal, span: Span) -> TokenKind {
    value(token, span).unwrap_or_else(|error| TokenKind::Invalid(Box::new(error)))
}

fn value(token: &Literal, span: Span) -> Result<TokenKind, Diagnostic> {
    let literal = Lit::new(token.clone());
    let error = |message: String| Diagnostic::error(span, message);
    if !literal.suffix().is_empty() {
        return Err(suffixed(&token.to_string(), &literal, span));
    }
    match literal {
        Lit::Str(text) => Ok(TokenKind::Text(text.value())),
        Lit::Char(character) => Ok(TokenKind::Character(character.value())),
        // Resolution refuses what lies outside 64 bits, so the excess does not matter.
        Lit::Int(number) => Ok(TokenKind::Number(number.base10_parse().unwrap_or(i128::MAX))),
        Lit::Float(_) => Err(error(format!("`{token}` is not an integer")).note("all numbers here are whole")),
        Lit::Byte(_) | Lit::ByteStr(_) | Lit::CStr(_) => {
            let text = token.to_string();
            Err(error(format!("`{text}` is made of bytes, not of characters")).help(format!("write `{}`", &text[1..])))
        }
        _ => Err(error(format!("`{token}` is not a number, a character or a string"))),
    }
}

fn suffixed(text: &str, literal: &Lit, span: Span) -> Diagnostic {
    let suffix = literal.suffix();
    let bare = text.strip_suffix(suffix).unwrap_or(text);
    let is_rust_type =
        suffix.strip_prefix(['u', 'i', 'f']).is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok());
    if is_rust_type && matches!(literal, Lit::Int(_) | Lit::Float(_)) {
        return Diagnostic::error(span, format!("a number takes no suffix, but this one has `{suffix}`"))
            .help(format!("write `{}`", bare.trim_end_matches('_')));
    }
    Diagnostic::error(span, format!("Rust reads `{text}` as one token"))
        .help(format!("put a space before the `{suffix}`: `{bare} {suffix}`"))
}

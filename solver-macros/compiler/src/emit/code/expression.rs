//! Operations and tests, as Rust expressions on `u64`.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use solver_back::plan::{Arithmetic, Comparison, Op, Opcode, Operand, Test};

use super::body::Body;

#[derive(Clone)]
pub struct Expression {
    tokens: TokenStream,
    /// Whether it needs parentheses inside another.
    infix: bool,
    pub depth: usize,
}

impl Expression {
    pub fn plain(tokens: TokenStream) -> Self {
        Self { tokens, infix: false, depth: 0 }
    }

    fn enclosed(&self) -> TokenStream {
        if self.infix {
            quote! { (#self) }
        } else {
            self.tokens.clone()
        }
    }
}

impl ToTokens for Expression {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

/// A word, in hexadecimal if it is likely to be bits rather than a number.
pub fn word(value: u64, suffixed: bool) -> Literal {
    let suffix = if suffixed { "u64" } else { "" };
    let text = if value < 4_096 { format!("{value}{suffix}") } else { format!("{value:#x}{suffix}") };
    text.parse().expect("it is a literal")
}

/// An array of so many zeros, or the word zero.
pub fn zeros(words: usize) -> Expression {
    let len = Literal::usize_unsuffixed(words);
    Expression::plain(if words == 0 { quote!(0) } else { quote!([0; #len]) })
}

fn operator_name(operator: Arithmetic) -> &'static str {
    match operator {
        Arithmetic::Add => "add",
        Arithmetic::Sub => "sub",
        Arithmetic::Mul => "mul",
        Arithmetic::Div => "div",
        Arithmetic::Rem => "rem",
    }
}

impl Body<'_, '_> {
    pub fn value(&mut self, operand: Operand) -> Expression {
        match operand {
            Operand::Reg(reg) => self.values[reg].clone().expect("a register is defined before it is read"),
            Operand::Const(value) => Expression::plain(word(value, false).into_token_stream()),
            Operand::Table(table) if self.code.plan.tables[table].iter().all(|&word| word == 0) => {
                zeros(self.code.plan.tables[table].len())
            }
            Operand::Table(table) => {
                self.code.tables[table] = true;
                Expression::plain(format_ident!("TABLE_{}", table.0).into_token_stream())
            }
        }
    }

    pub fn operation(&mut self, Op { code, operands }: &Op) -> Expression {
        let values: Vec<_> = operands.iter().map(|&operand| self.value(operand)).collect();
        let depth = values.iter().map(|value| value.depth).max().unwrap_or(0) + usize::from(*code != Opcode::Word);
        // On the left, a literal has nothing to take its type from.
        let a = if let Operand::Const(value) = operands[0] {
            word(value, true).into_token_stream()
        } else {
            values[0].enclosed()
        };
        if let Some(operator) = infix(*code) {
            let b = values[1].enclosed();
            return Expression { tokens: quote! { #a #operator #b }, infix: true, depth };
        }
        let rest = &values[1..];
        let tokens = match code {
            Opcode::Copy => return values[0].clone(),
            Opcode::Word => quote! { #a[#(#rest)*] },
            Opcode::Array => quote! { [#(#values),*] },
            Opcode::Signed(operator @ (Arithmetic::Add | Arithmetic::Sub | Arithmetic::Mul)) => {
                let method = format_ident!("wrapping_{}", operator_name(*operator));
                quote! { #a.#method(#(#rest)*) }
            }
            // With `/`, Clippy would ask the user for `div_ceil`.
            Opcode::Natural(Arithmetic::Div) => quote! { u64::div_euclid(#(#values),*) },
            Opcode::Encode(ty) | Opcode::Decode(ty) => {
                self.code.types[*ty] = true;
                let (layout, value) = (format_ident!("LAYOUT_{}", ty.0), &values[0]);
                let words = Literal::u64_unsuffixed(self.code.plan.types[*ty].bits().div_ceil(64));
                match code {
                    Opcode::Encode(_) => quote! { encode(#layout, &#value, 0) },
                    _ => quote! { decoded::<#words>(#layout, #value) },
                }
            }
            Opcode::Same | Opcode::Splice => {
                let (function, first) =
                    if *code == Opcode::Same { (quote!(bits::same), quote!(&#a)) } else { (quote!(ops::splice), a) };
                let (at, source, from, size) = (&rest[0], &rest[1], &rest[2], &rest[3]);
                quote! { #function(#first, #at, &#source, #from, #size) }
            }
            Opcode::Get | Opcode::NextSet | Opcode::FindIn | Opcode::CountIn | Opcode::Rank | Opcode::Total => {
                let function = self.library_function(*code);
                quote! { #function(&#(#values),*) }
            }
            _ => {
                let function = self.library_function(*code);
                quote! { #function(#(#values),*) }
            }
        };
        Expression { tokens, infix: false, depth }
    }

    fn library_function(&mut self, code: Opcode) -> TokenStream {
        let (module, name) = match code {
            Opcode::Recode(map) => {
                self.code.maps[map] = true;
                return format_ident!("recode{}", map.0).into_token_stream();
            }
            Opcode::Signed(operator) => ("ops", operator_name(operator).to_owned()),
            Opcode::Overflows(operator) => ("ops", format!("{}_overflows", operator_name(operator))),
            Opcode::ShlAny => ("bits", "shl".to_owned()),
            Opcode::ShrAny => ("bits", "shr".to_owned()),
            _ => {
                let module = match code {
                    Opcode::Mask | Opcode::Get | Opcode::NextSet => "bits",
                    Opcode::Min
                    | Opcode::Max
                    | Opcode::Equal
                    | Opcode::CountOnes
                    | Opcode::TrailingZeros
                    | Opcode::Put => "ops",
                    _ => "lanes",
                };
                (module, solver_back::lower::snake_case(&format!("{code:?}")))
            }
        };
        let (module, name) = (format_ident!("{module}"), format_ident!("{name}"));
        quote! { #module::#name }
    }

    pub fn test(&mut self, Test { comparison, left, right, signed }: Test) -> TokenStream {
        let signed = signed && !matches!(comparison, Comparison::Eq | Comparison::Ne);
        // Clippy would have `x & 31 == 0` count zeros.
        let masked =
            |operand| matches!(operand, Operand::Reg(reg) if self.values[reg].as_ref().is_some_and(|it| it.infix));
        let swapped = comparison == Comparison::Eq && right == Operand::Const(0) && masked(left);
        let (left, right) = if swapped { (right, left) } else { (left, right) };
        let both_known = matches!((left, right), (Operand::Const(_), Operand::Const(_)));
        let [left, right] = [left, right].map(|operand| match (operand, self.value(operand).enclosed()) {
            (Operand::Const(value), _) if both_known => {
                if signed { Literal::i64_suffixed(value as i64) } else { word(value, true) }.into_token_stream()
            }
            (Operand::Const(value), _) if signed => Literal::i64_unsuffixed(value as i64).into_token_stream(),
            (_, value) if signed => quote! { (#value as i64) },
            (_, value) => value,
        });
        match comparison {
            Comparison::Eq => quote! { #left == #right },
            Comparison::Ne => quote! { #left != #right },
            Comparison::Lt => quote! { #left < #right },
            Comparison::Le => quote! { #left <= #right },
            Comparison::Gt => quote! { #left > #right },
            Comparison::Ge => quote! { #left >= #right },
        }
    }
}

fn infix(code: Opcode) -> Option<TokenStream> {
    Some(match code {
        Opcode::Natural(Arithmetic::Add) => quote!(+),
        Opcode::Natural(Arithmetic::Sub) => quote!(-),
        Opcode::Natural(Arithmetic::Mul) => quote!(*),
        Opcode::Natural(Arithmetic::Rem) => quote!(%),
        Opcode::And => quote!(&),
        Opcode::Or => quote!(|),
        Opcode::Xor => quote!(^),
        Opcode::Shl => quote!(<<),
        Opcode::Shr => quote!(>>),
        _ => return None,
    })
}

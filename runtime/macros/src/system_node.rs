//! The opening lines that every node of a system has.

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

pub fn with_prologue(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let name = arguments.into_iter().skip_while(|token| !is(token, "name")).nth(2).expect("the node has a `name`");
    let mut tokens: Vec<_> = item.into_iter().collect();
    let mut signature = tokens.iter().skip_while(|token| !is(token, "fn"));
    let (Some(TokenTree::Group(parameters)), Some(TokenTree::Group(body))) = (signature.nth(2), tokens.last()) else {
        panic!("a system's node is a function without generics")
    };
    let [cx, pins @ ..] = &parameter_names(parameters)[..] else { panic!("a system's node takes the context") };
    let checks: String = pins.iter().map(|pin| format!("crate::systems::node::check({pin:?}, &{pin})?;")).collect();
    let values: String = pins.iter().map(|pin| format!("&{pin},")).collect();
    let prologue = format!(
        "#[cfg(feature = \"headless\")]
        if let Some(answer) = crate::systems::node::stub({cx}, {name}, &[{values}]) {{ return answer; }}
        {checks}"
    );
    let mut statements: TokenStream = prologue.parse().expect("the prologue is made of valid tokens");
    statements.extend(body.stream());
    let mut new_body = Group::new(Delimiter::Brace, statements);
    new_body.set_span(body.span());
    tokens.pop();
    tokens.into_iter().chain([new_body.into()]).collect()
}

fn parameter_names(parameters: &Group) -> Vec<String> {
    let tokens: Vec<_> = parameters.stream().into_iter().collect();
    tokens.split(|token| is(token, ",")).filter_map(|parameter| Some(parameter.first()?.to_string())).collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    token.to_string() == text
}

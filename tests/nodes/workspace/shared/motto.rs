#[crate::blueprint(type = "pure")]
fn motto() -> Option<&'static str> {
    include_str!("motto.txt").lines().next()
}

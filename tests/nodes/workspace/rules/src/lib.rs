pub const STACK: i64 = 20;

pub fn taxed(price: i64) -> i64 {
    price + price / 10
}

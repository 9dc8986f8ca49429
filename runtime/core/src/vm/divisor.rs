//! Division by a constant of at least 2, as a multiplication and a shift.

#[derive(Clone, Copy)]
pub struct Divisor {
    value: i64,
    /// `2^(64 + shift) / value`, rounded up, less `2^64`.
    multiplier: i64,
    shift: u32,
}

impl Divisor {
    pub fn new(value: i64) -> Option<Self> {
        if value < 2 {
            return None;
        }
        let shift = (value - 1).ilog2();
        let multiplier = ((1u128 << (64 + shift)) / value as u128 + 1) as i64;
        Some(Self { value, multiplier, shift })
    }

    #[inline]
    pub fn quotient(&self, dividend: i64) -> i64 {
        let high = ((i128::from(self.multiplier) * i128::from(dividend)) >> 64) as i64;
        high.wrapping_add(dividend).wrapping_shr(self.shift).wrapping_sub(dividend >> 63)
    }

    #[inline]
    pub fn remainder(&self, dividend: i64) -> i64 {
        dividend.wrapping_sub(self.quotient(dividend).wrapping_mul(self.value))
    }
}

#[cfg(test)]
mod tests {
    use super::Divisor;

    #[test]
    fn a_divisor_agrees_with_division() {
        let near_powers = (0..63).flat_map(|bit| [(1i64 << bit) - 1, 1 << bit, (1 << bit) + 1]);
        let numbers: Vec<i64> = near_powers.chain([7, 10, 1000, 1_000_000_007, i64::MAX - 1, i64::MAX]).collect();
        for &value in numbers.iter().filter(|&&value| value >= 2) {
            let divisor = Divisor::new(value).unwrap();
            let last_multiple = i64::MAX - i64::MAX % value;
            let edges = [value - 1, value, last_multiple - 1, last_multiple];
            for dividend in numbers.iter().chain(&edges).flat_map(|&number| [number, -number, i64::MIN]) {
                assert_eq!(divisor.quotient(dividend), dividend / value, "{dividend} / {value}");
                assert_eq!(divisor.remainder(dividend), dividend % value, "{dividend} % {value}");
            }
        }
    }
}

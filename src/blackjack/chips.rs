//! Amounts of chips as a page shows them: in figures, and as a stack.

use std::{borrow::Borrow, iter};

use super::engine::Chips;

/// Each has a colour in `blackjack-pieces.css`.
const DENOMINATIONS: [Chips; 7] = [1_000, 500, 100, 50, 10, 5, 1];
const TALLEST_STACK: usize = 6;

/// Grouped in thousands, as both languages write them.
pub fn figure(amount: impl Borrow<Chips>) -> String {
    let amount = *amount.borrow();
    let digits = amount.unsigned_abs().to_string();
    let mut text = String::from(if amount < 0 { "−" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A gain or a loss, with its sign.
pub fn signed(net: impl Borrow<Chips>) -> String {
    let net = *net.borrow();
    if net > 0 { format!("+{}", figure(net)) } else { figure(net) }
}

/// The class that colours a gain or a loss.
pub fn tone(net: impl Borrow<Chips>) -> &'static str {
    match *net.borrow() {
        1.. => "win",
        0 => "even",
        _ => "loss",
    }
}

/// The largest chips that make up an amount, from the bottom of the stack.
pub fn stack(amount: impl Borrow<Chips>) -> Vec<Chips> {
    let mut left = *amount.borrow();
    let next_chip = || {
        let chip = DENOMINATIONS.into_iter().find(|&chip| chip <= left)?;
        left -= chip;
        Some(chip)
    };
    iter::from_fn(next_chip).take(TALLEST_STACK).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_grouped_and_signed() {
        let cases = [(0, "0"), (999, "+999"), (-1_000, "−1,000"), (12_345_678, "+12,345,678")];
        for (net, text) in cases {
            assert_eq!(signed(net), text);
        }
    }

    #[test]
    fn a_stack_has_the_largest_chips_and_never_towers() {
        assert_eq!(stack(675), [500, 100, 50, 10, 10, 5]);
        assert_eq!(stack(1_000_000_000), [1_000; TALLEST_STACK]);
        assert!(stack(0).is_empty());
    }
}

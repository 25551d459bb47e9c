//! Numbers to and from text, as Java 17 does it.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// The zero of each script whose digits `Integer.parseInt` reads. The last is the full-width one.
const ZEROS: [u16; 37] = [
    0x30, 0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0,
    0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620,
    0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
];

/// `Long.parseLong`, which allows no space.
pub fn parse_integer(text: &str) -> Option<i64> {
    let to_ascii = |c: char| {
        let digit = ZEROS.iter().find_map(|&zero| char::from_digit((c as u32).wrapping_sub(zero.into()), 10));
        digit.unwrap_or(c)
    };
    text.chars().map(to_ascii).collect::<String>().parse().ok()
}

/// `Double.parseDouble` or `Float.parseFloat`, which allow space, a type suffix and hexadecimal.
pub fn parse_real<T: FromStr>(text: &str, narrow: fn(f64) -> T) -> Option<T> {
    let text = text.trim_matches(|c| c <= ' ');
    if matches!(unsigned(text), "NaN" | "Infinity") {
        return text.parse().ok();
    }
    let text = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    match unsigned(text).as_bytes() {
        [b'0', b'x' | b'X', ..] => {
            let magnitude = parse_hexadecimal(&unsigned(text)[2..])?;
            Some(narrow(if text.starts_with('-') { -magnitude } else { magnitude }))
        }
        [b'0'..=b'9' | b'.', ..] => text.parse().ok(),
        _ => None,
    }
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

/// Reads `1.8p3`.
fn parse_hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    if !unsigned(exponent).bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // Read as a double, so that an exponent of any length saturates.
    let mut exponent = i64::from(exponent.parse::<f64>().ok()? as i32) - 4 * fraction.len() as i64;
    let mut mantissa = 0u64;
    for c in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(c.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            mantissa |= digit.min(1);
            exponent += 4;
        }
    }
    let exponent = exponent.clamp(-2000, 2000);
    let power_of_two = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    Some(mantissa as f64 * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2))
}

#[derive(Clone, Copy)]
pub struct Precision {
    bits: i32,
    /// The smallest positive number is 2 to this power.
    least_exponent: i32,
}

pub const FLOAT: Precision = Precision { bits: 24, least_exponent: -149 };
pub const DOUBLE: Precision = Precision { bits: 53, least_exponent: -1074 };

/// `Double.toString` or `Float.toString`.
pub fn write_real(f: &mut fmt::Formatter, number: f64, precision: Precision) -> fmt::Result {
    if number.is_nan() {
        return f.write_str("NaN");
    }
    if number.is_sign_negative() {
        f.write_str("-")?;
    }
    if number.is_infinite() || number == 0.0 {
        return f.write_str(if number == 0.0 { "0.0" } else { "Infinity" });
    }
    let (digits, last_place) = decimal_digits(number.abs(), precision);
    let digits = digits.to_string();
    let first_place = last_place + digits.len() as i32 - 1;
    let digits = digits.trim_end_matches('0');
    let whole_length = if (0..7).contains(&first_place) { first_place as usize + 1 } else { 1 };
    let (whole, fraction) = digits.split_at(whole_length.min(digits.len()));
    let fraction = if fraction.is_empty() { "0" } else { fraction };
    match first_place {
        -3..0 => write!(f, "0.{}{digits}", &"00"[..(-1 - first_place) as usize]),
        0..7 => write!(f, "{whole:0<whole_length$}.{fraction}"),
        _ => write!(f, "{whole}.{fraction}E{first_place}"),
    }
}

/// The digits that Java prints, and the power of ten of the last. Before Java 19 they are not always the fewest that
/// would do, so Rust's own formatting cannot stand in.
fn decimal_digits(number: f64, precision: Precision) -> (u64, i32) {
    let (stored_exponent, stored_fraction) = ((number.to_bits() >> 52) as i32, number.to_bits() & ((1 << 52) - 1));
    let mantissa = stored_fraction | u64::from(stored_exponent > 0) << 52;
    let exponent = stored_exponent.max(1) - 1075;
    let top_bit = exponent + mantissa.ilog2() as i32;
    let gap_exponent = (top_bit + 1 - precision.bits).max(precision.least_exponent);

    if top_bit < 63 && number == number as u64 as f64 {
        let dropped = (1u64 << (gap_exponent - 2).max(0)).ilog10();
        let unit = 10u64.pow(dropped);
        return ((number as u64 + unit / 2) / unit, dropped as i32);
    }

    // Long division: `rest / unit` is what is still to print, and an error below `margin / unit` is allowed.
    let margin_exponent = gap_exponent - if mantissa.is_power_of_two() { 2 } else { 1 };
    let least = exponent.min(margin_exponent).min(0);
    let mut rest = Natural::new(mantissa, exponent - least);
    let mut margin = Natural::new(1, margin_exponent - least);
    let mut unit = Natural::new(1, -least);
    let mut place = 0;
    while unit.times(10).compare(&rest).is_le() {
        (unit, place) = (unit.times(10), place + 1);
    }
    while rest.compare(&unit).is_lt() {
        (rest, margin, place) = (rest.times(10), margin.times(10), place - 1);
    }
    let mut digits = 0;
    loop {
        while rest.compare(&unit).is_ge() {
            (rest, digits) = (rest.combine(1, &unit, -1), digits + 1);
        }
        let may_round_down = rest.compare(&margin).is_lt();
        let may_round_up = rest.combine(1, &margin, 1).compare(&unit).is_gt();
        let wants_second_digit = digits < 10 && !(-3..8).contains(&place);
        if (may_round_down || may_round_up) && !wants_second_digit {
            let nearer_above = rest.times(2).compare(&unit).then((digits % 2).cmp(&0)).is_gt();
            return (digits + u64::from(may_round_up && (!may_round_down || nearer_above)), place);
        }
        (rest, margin, digits, place) = (rest.times(10), margin.times(10), digits * 10, place - 1);
    }
}

/// A whole number with room for the range of a double, lowest 32 bits first.
struct Natural([u32; 38]);

impl Natural {
    /// `mantissa` times 2 to the power of `exponent`.
    fn new(mantissa: u64, exponent: i32) -> Self {
        let mut limbs = [0; 38];
        let shifted = u128::from(mantissa) << (exponent % 32);
        for index in 0..3 {
            limbs[exponent as usize / 32 + index] = (shifted >> (32 * index)) as u32;
        }
        Self(limbs)
    }

    /// `self * factor + other * other_factor`.
    fn combine(&self, factor: i64, other: &Self, other_factor: i64) -> Self {
        let mut carry = 0;
        Self(std::array::from_fn(|index| {
            carry = (carry >> 32) + i64::from(self.0[index]) * factor + i64::from(other.0[index]) * other_factor;
            carry as u32
        }))
    }

    fn times(&self, factor: i64) -> Self {
        self.combine(factor, self, 0)
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

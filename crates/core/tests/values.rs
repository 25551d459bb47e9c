//! Numbers as text. The expected texts are OpenJDK 17's.

use glassmq_core::{Value, ValueType};

#[test]
fn prints_as_java_17_even_where_that_is_not_shortest() {
    for (value, text) in [
        (Value::Double(-0.0), "-0.0"),
        (Value::Double(0.001), "0.001"),
        (Value::Double(0.0001), "1.0E-4"),
        (Value::Double(9_999_000.0), "9999000.0"),
        (Value::Double(1e7), "1.0E7"),
        (Value::Double(2e23), "1.9999999999999998E23"),
        (Value::Double(f64::MAX), "1.7976931348623157E308"),
        (Value::Double(f64::from_bits(1)), "4.9E-324"),
        (Value::Double(f64::NEG_INFINITY), "-Infinity"),
        (Value::Float(0.1), "0.1"),
        (Value::Float(i32::MAX as f32), "2.14748365E9"),
        (Value::Float(f32::NAN), "NaN"),
    ] {
        assert_eq!(value.to_string(), text);
    }
}

#[test]
fn what_is_printed_reads_back_the_same() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (double, float) = (f64::from_bits(rng.u64(..)), f32::from_bits(rng.u32(..)));
        if double.is_nan() || float.is_nan() {
            continue;
        }
        for (value, wanted) in [(Value::Double(double), ValueType::Double), (Value::Float(float), ValueType::Float)] {
            assert_eq!(Value::parse(&value.to_string(), wanted), Some(value));
        }
    }
}

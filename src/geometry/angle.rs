//! Trigonometry in degrees that gives the same bits on every platform.

use glam::{DMat3, DVec3};

/// Sine and cosine, exact at multiples of 90°.
pub fn sin_cos(degrees: f64) -> (f64, f64) {
    if degrees == 0.0 {
        return (0.0, 1.0);
    }
    let turn = if degrees.abs() < 720.0 { degrees } else { degrees % 360.0 };
    let quarter = (turn / 90.0 + 8.5) as i32 - 8;
    let (sin, cos) = libm::sincos((turn - f64::from(quarter) * 90.0).to_radians());
    match quarter & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// The angle of (x, y) from +x, between −180 and 180.
pub fn atan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x).to_degrees()
}

/// The angle between two directions, from 0 to 180.
pub fn between(a: DVec3, b: DVec3) -> f64 {
    atan2(a.cross(b).length(), a.dot(b))
}

/// The same angle, from −180 up to 180.
pub fn wrap(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// Yaw about Y, then pitch about X, then roll about Z.
pub fn rotation(yaw: f64, pitch: f64, roll: f64) -> DMat3 {
    let (sin_yaw, cos_yaw) = sin_cos(yaw);
    let (sin_pitch, cos_pitch) = sin_cos(pitch);
    let (sin_roll, cos_roll) = sin_cos(roll);
    let right = DVec3::new(cos_yaw, 0.0, -sin_yaw);
    let up = DVec3::new(sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch);
    let back = DVec3::new(sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch);
    DMat3::from_cols(right * cos_roll + up * sin_roll, up * cos_roll - right * sin_roll, back)
}

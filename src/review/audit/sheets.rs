//! An audit in words and tables, the same in a terminal and in the editor.

use std::time::Duration;

use super::{CameraAudit, Comparison, FanAudit};
use crate::level::Occluders;
use crate::review::words;

pub struct Sheet {
    pub headers: [&'static str; 4],
    pub rows: Vec<[String; 4]>,
    /// What its figures are counted in.
    pub note: String,
}

fn cost(time: Duration) -> String {
    let microseconds = time.as_secs_f32() * 1e6;
    format!("{} µs", words::number(microseconds, usize::from(microseconds < 100.0)))
}

fn mean(count: f64) -> String {
    words::number(count as f32, if count < 1.0 { 3 } else { 1 })
}

fn marked(method: String, is_in_use: bool) -> String {
    if is_in_use { method + " (in use)" } else { method }
}

impl CameraAudit {
    pub fn summary(&self) -> String {
        format!(
            "with `{}` all over {}, it draws {}",
            self.focus,
            words::rough_area(self.area()),
            self.draws()
        )
    }

    pub fn draws(&self) -> String {
        let most = self.busiest().map_or(0, |place| place.drawn);
        format!("{} on average and {most} at most", words::number(self.mean_drawn() as f32, 1))
    }
}

impl Comparison {
    pub fn fade_sheet(&self) -> Sheet {
        let rows = self.fades.iter().map(|&(score, time)| {
            let name = match score.method {
                Occluders::Venn { scale } => format!("Venn {scale}"),
                other => format!("{other:?}"),
            };
            [
                marked(name, score.method == self.occluders),
                mean(score.missed),
                mean(score.needless),
                cost(time),
            ]
        });
        Sheet {
            headers: ["Occluders", "Missed", "Needless", "Cost"],
            note: format!(
                "Fades at an average place, where {} are in the way.",
                mean(self.in_the_way)
            ),
            rows: rows.collect(),
        }
    }

    pub fn cull_sheet(&self) -> Sheet {
        let rows = self.culls.iter().map(|&(score, time)| {
            [
                marked(format!("{:?}", score.method), score.method == self.cull),
                mean(score.lost),
                mean(score.wasted),
                cost(time),
            ]
        });
        Sheet {
            headers: ["Cull", "Lost", "Wasted", "Cost"],
            note: format!(
                "Draws at an average place, where {} are in the picture.",
                mean(self.in_picture)
            ),
            rows: rows.collect(),
        }
    }
}

impl FanAudit {
    pub fn summary(&self) -> String {
        match self.smallest_good {
            Some(detail) => format!("a fan of {detail} rays is within 1 % of its cone"),
            None => "no fan of up to 2048 rays is within 1 % of its cone".into(),
        }
    }

    pub fn sheet(&self) -> Sheet {
        let percent = |share: f64| format!("{} %", words::number(share as f32 * 100.0, 2));
        let exact = ["Exact cone".into(), percent(0.0), percent(0.0), cost(self.exact_cost)];
        let rows = self.fans.iter().map(|&(fan, time)| {
            [
                marked(format!("{} rays", fan.detail), self.detail == Some(fan.detail)),
                percent(fan.lost),
                percent(fan.invented),
                cost(time),
            ]
        });
        Sheet {
            headers: ["Detail", "Lost", "Invented", "Cost"],
            note: format!(
                "Shares of the exact cone, which averages {}.",
                words::rough_area(self.area)
            ),
            rows: std::iter::once(exact).chain(rows).collect(),
        }
    }
}

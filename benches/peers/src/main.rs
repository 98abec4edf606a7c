//! Times Viewcone beside its peers on the same inputs, on one thread, and checks that they agree.

#[path = "../../support/forest.rs"]
mod forest;
#[path = "../../support/maps.rs"]
mod maps;
mod native;
mod parry;
mod race;
mod work;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use work::Work;

#[derive(Parser)]
struct Args {
    /// Print a JSON list instead of a table
    #[arg(long)]
    json: bool,
    /// The folder of the public maps
    #[arg(long, env = "VIEWCONE_MAPS")]
    maps: PathBuf,
    /// Run only this work
    #[arg(long)]
    only: Vec<Work>,
    /// The folder of the compiled CGAL and Embree wrappers
    #[arg(long)]
    native: PathBuf,
}

fn main() {
    let args = Args::parse();
    native::load(&args.native);
    let chosen = if args.only.is_empty() { Work::value_variants() } else { &args.only };
    let rows = chosen.iter().flat_map(|work| work.run(&args.maps));
    if args.json {
        return println!(
            "{}",
            serde_json::to_string_pretty(&rows.collect::<Vec<_>>()).expect("rows are plain data")
        );
    }
    println!(
        "{:<21} {:<26} {:<22} {:>11} {:>12} {:>9} {:>7}",
        "work", "case", "peer", "peer µs", "Viewcone µs", "speed-up", "target"
    );
    for row in rows {
        let work = row.work.to_possible_value().expect("every work has a name");
        let verdict = if row.speedup >= row.target { "" } else { "  missed" };
        println!(
            "{:<21} {:<26} {:<22} {:>11.3} {:>12.3} {:>8.2}× {:>6}×{verdict}",
            work.get_name(),
            row.case,
            row.peer,
            row.peer_us,
            row.viewcone_us,
            row.speedup,
            row.target
        );
    }
}

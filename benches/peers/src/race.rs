//! Times contestants in turns, so that noise falls on all alike.

use std::cell::Cell;
use std::time::Duration;

use cpu_time::ThreadTime;

const ROUNDS: usize = 9;

/// Microseconds for one query.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub case: String,
    /// The fastest peer.
    pub peer: &'static str,
    pub peer_us: f64,
    pub viewcone_us: f64,
}

/// A name, and something that answers all the queries.
pub type Peer<'a> = (&'static str, &'a mut dyn FnMut());

thread_local!(static UNTIMED: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// Leaves the setting up of a batch of queries out of a contestant's time.
pub fn untimed(set_up: impl FnOnce()) {
    let start = ThreadTime::now();
    set_up();
    UNTIMED.set(UNTIMED.get() + start.elapsed());
}

/// Takes each contestant's median round, by this thread's CPU time.
pub fn race(
    case: impl Into<String>,
    queries: usize,
    viewcone: &mut dyn FnMut(),
    peers: &mut [Peer],
) -> Outcome {
    let time = |run: &mut dyn FnMut()| {
        UNTIMED.take();
        let start = ThreadTime::now();
        run();
        (start.elapsed() - UNTIMED.take()).as_secs_f64() * 1e6 / queries as f64
    };
    let (mut ours, mut theirs) = (Vec::new(), vec![Vec::new(); peers.len()]);
    for _ in 0..ROUNDS {
        ours.push(time(viewcone));
        peers.iter_mut().zip(&mut theirs).for_each(|((_, run), times)| times.push(time(run)));
    }
    let fastest = peers
        .iter()
        .zip(theirs)
        .map(|((name, _), times)| (*name, median(times)))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let (peer, peer_us) = fastest.expect("a race has a peer");
    Outcome { case: case.into(), peer, peer_us, viewcone_us: median(ours) }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Stops the run unless the answers agree. The peers work in f32 with no tolerance, so up to one
/// in a thousand may differ where a line grazes a surface.
#[track_caller]
pub fn expect_agreement(what: &str, agreements: impl Iterator<Item = bool>) {
    let (total, differing) = agreements
        .fold((0, 0), |(total, differing), agrees| (total + 1, differing + usize::from(!agrees)));
    assert!(
        total > 0 && differing * 1000 <= total,
        "{what}: {differing} of {total} answers differ"
    );
}

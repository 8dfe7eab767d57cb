//! Time and peak memory.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;
use peak_alloc::PeakAlloc;
use wait4::Wait4;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// A job is repeated until it has taken this long.
const PATIENCE: Duration = Duration::from_millis(600);

pub struct Cost {
    /// The quickest run's.
    pub seconds: f64,
    pub peak_bytes: u64,
}

/// The quickest of several runs, and the last one's result.
pub fn quickest<T>(mut job: impl FnMut() -> anyhow::Result<T>) -> anyhow::Result<(f64, T)> {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let result = black_box(job()?);
        best = best.min(start.elapsed());
        if began.elapsed() > PATIENCE {
            return Ok((best.as_secs_f64(), result));
        }
    }
}

/// The cost of a call. Its memory is what it adds to the heap.
pub fn call<T>(job: impl FnMut() -> anyhow::Result<T>) -> anyhow::Result<Cost> {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let (seconds, _) = quickest(job)?;
    Ok(Cost {
        seconds,
        peak_bytes: (HEAP.peak_usage() - before) as u64,
    })
}

/// The cost of a process. Its memory is its largest resident set, or that of a child of it.
///
/// A process's peak starts from its parent's, so a fresh copy of this program is the parent.
pub fn process(prepare: impl Fn(&mut Command)) -> anyhow::Result<Cost> {
    let mut best = f64::MAX;
    let (_, peak_bytes) = quickest(|| {
        let mut watcher = Command::new(std::env::current_exe()?);
        prepare(watcher.args(["watch", "--"]));
        let output = watcher.output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{watcher:?}: {complaint}");
        let (seconds, peak_bytes): (f64, u64) = serde_json::from_slice(&output.stdout)?;
        best = best.min(seconds);
        Ok(peak_bytes)
    })?;
    Ok(Cost {
        seconds: best,
        peak_bytes,
    })
}

/// Runs a command, and prints its seconds and its peak memory.
pub fn watch(command: &[String]) -> anyhow::Result<()> {
    let start = Instant::now();
    let mut process = Command::new(&command[0]);
    let usage = process
        .args(&command[1..])
        .stdout(Stdio::null())
        .spawn()?
        .wait4()?;
    ensure!(usage.status.success(), "{}", usage.status);
    println!(
        "[{}, {}]",
        start.elapsed().as_secs_f64(),
        usage.rusage.maxrss
    );
    Ok(())
}

//! Writing to a pipe or a terminal, whose reader may never come or may stop reading.
//!
//! Such a write blocks for ever, and a signal only restarts it. So another thread does the writing,
//! and this one is left free to notice the signal and save the brain.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::signals::interrupted;

/// How often a wait looks for a request to stop.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// How long slow readers get, all together, to take the rest after such a request.
const GRACE: Duration = Duration::from_secs(2);

/// A writer that waits for its reader only until the program is asked to stop.
///
/// A write returns before its bytes have gone, so its error comes from the next write or flush.
#[derive(Debug)]
pub struct Stream {
    chunks: Sender<Vec<u8>>,
    results: Receiver<io::Result<()>>,
    is_busy: bool,
}

impl Stream {
    /// Writes to whatever `open` gives. That may block too, as it does on a named pipe.
    pub fn new<W: Write>(open: impl FnOnce() -> io::Result<W> + Send + 'static) -> Self {
        let (chunks, queue) = mpsc::channel::<Vec<u8>>();
        let (report, results) = mpsc::channel();
        thread::spawn(move || match open() {
            Err(error) => report.send(Err(error)),
            Ok(mut out) => {
                report.send(Ok(()))?;
                let write = |chunk: Vec<u8>| out.write_all(&chunk).and_then(|()| out.flush());
                queue.iter().map(write).try_for_each(|result| report.send(result))
            }
        });
        Self { chunks, results, is_busy: true }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self::new(|| Ok(io::stdout()))
    }

    /// Standard error.
    pub fn stderr() -> Self {
        Self::new(|| Ok(io::stderr()))
    }

    /// Writes these bytes, and waits until they have gone.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_all(bytes.as_ref()).and_then(|()| self.flush())
    }

    /// Whether all that was written has gone, so that a write would not wait.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        self.is_ready_within(Duration::ZERO)
    }

    /// Waits a moment for it to open, so that any failure is known before the work starts.
    pub fn checked(mut self) -> io::Result<Self> {
        self.is_ready_within(LOOK_EVERY).map(|_| self)
    }

    fn is_ready_within(&mut self, time: Duration) -> io::Result<bool> {
        if self.is_busy {
            let result = match self.results.recv_timeout(time) {
                Err(RecvTimeoutError::Timeout) => return Ok(false),
                result => result.map_err(|_| unread())?,
            };
            self.is_busy = false;
            result?;
        }
        Ok(true)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.chunks.send(bytes.to_vec()).map_err(|_| unread())?;
        self.is_busy = true;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        static GRACE_BEGAN: OnceLock<Instant> = OnceLock::new();
        while !self.is_ready_within(LOOK_EVERY)? {
            if interrupted() && GRACE_BEGAN.get_or_init(Instant::now).elapsed() >= GRACE {
                return Err(unread());
            }
        }
        Ok(())
    }
}

/// A reader that is given up on counts as one that has gone.
fn unread() -> io::Error {
    io::Error::new(io::ErrorKind::BrokenPipe, "nothing is reading it")
}

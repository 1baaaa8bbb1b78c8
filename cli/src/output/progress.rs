//! Progress of a long run.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// A run that ends sooner shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(700);

pub struct Progress {
    start_time: Instant,
    total_count: Option<u64>,
    completed_count: u64,
    /// An indicatif template.
    template: &'static str,
}

impl Progress {
    pub fn new(total_count: Option<u64>, template: &'static str) -> Self {
        Self { start_time: Instant::now(), total_count, completed_count: 0, template }
    }

    /// Adds `count` completed units, and creates or updates `bar` once the delay has elapsed.
    pub(super) fn add_completed(&mut self, count: u64, bar: &mut Option<ProgressBar>) {
        self.completed_count += count;
        if self.start_time.elapsed() > PROGRESS_DELAY {
            bar.get_or_insert_with(|| self.create_bar()).set_position(self.completed_count);
        }
    }

    /// indicatif draws nothing unless standard error is a terminal.
    fn create_bar(&self) -> ProgressBar {
        let style = ProgressStyle::with_template(self.template).expect("the template is valid");
        self.total_count.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style)
    }
}

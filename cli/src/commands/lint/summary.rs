//! The counts of a run, and the line that states them.

#[derive(Default)]
pub struct Totals {
    pub file_count: u64,
    pub link_count: u64,
    pub template_count: u64,
    pub error_count: u64,
    pub warning_count: u64,
    pub fixed_count: u64,
    pub baseline_count: u64,
    /// The findings of an update that did not write the baseline.
    pub unrecorded_count: u64,
    pub failure_count: u64,
}

impl Totals {
    /// `file_error_count` omits the failures of the run as a whole.
    pub fn format_summary(
        &self,
        is_diff: bool,
        skipped_count: u64,
        file_error_count: u64,
    ) -> String {
        let result = match is_diff {
            true => format!("{} would be fixed", self.fixed_count),
            false => format!("{} invalid", self.error_count),
        };
        let mut summary = format!(
            "{} checked in {}, {result}",
            format_count(self.link_count, "link"),
            format_count(self.file_count, "file"),
        );
        let fixed_count = if is_diff { 0 } else { self.fixed_count };
        for (count, text) in [
            (self.warning_count, format_count(self.warning_count, "warning")),
            (fixed_count, format!("{fixed_count} fixed")),
            (self.baseline_count, format!("{} in the baseline", self.baseline_count)),
            (self.unrecorded_count, format!("{} not recorded", self.unrecorded_count)),
            (self.template_count, format_count(self.template_count, "template")),
            (skipped_count, format_count(skipped_count, "file") + " skipped"),
            (file_error_count, format_count(file_error_count, "file error")),
        ] {
            if count > 0 {
                summary.extend([", ", &text]);
            }
        }
        summary + "\n"
    }
}

fn format_count(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

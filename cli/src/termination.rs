//! Cleanup before a termination signal ends the process.

use std::sync::{Mutex, PoisonError};

static CLEANUPS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());

/// Calls `clean_up` on another thread if SIGHUP, SIGINT, SIGQUIT or SIGTERM arrives, and then
/// lets that signal end the process.
///
/// A signal that was ignored at startup, as `nohup` ignores SIGHUP, stays ignored.
pub fn register_cleanup(clean_up: fn()) {
    let mut cleanups = CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner);
    cleanups.push(clean_up);
    #[cfg(unix)]
    if cleanups.len() == 1 {
        install_signal_handler();
    }
}

#[cfg(unix)]
fn install_signal_handler() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // SIGXFSZ reports a write past `ulimit -f`.
    let signal_numbers = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];
    let handled_numbers = signal_numbers.into_iter().filter(|&number| !is_signal_ignored(number));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(handled_numbers) else { return };
    std::thread::spawn(move || {
        if let Some(signal_number) = signals.forever().next() {
            let cleanups = CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner);
            cleanups.iter().for_each(|clean_up| clean_up());
            // A shell stops a loop or a script only if the signal itself ended the command.
            let _ = signal_hook::low_level::emulate_default_handler(signal_number);
            std::process::exit(128 + signal_number);
        }
    });
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe API reads a signal's disposition without changing it")]
fn is_signal_ignored(signal_number: libc::c_int) -> bool {
    // SAFETY: all-zero bytes are a valid `sigaction`. With a null second argument, the call only
    // writes the current disposition to `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal_number, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

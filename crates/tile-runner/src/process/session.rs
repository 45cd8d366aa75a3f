//! One process that answers many inputs: when it is reused, and how a new one is warmed up.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Ending, Invocation, Limits, ProcessError, Run, RunInput, Runner, Stage};

/// After this many in a row, a warm-up is taken to fail every time, and is not waited for again.
const MAX_FAILED_WARM_UPS: usize = 2;

/// Asks that a process be kept for further inputs on its stdin.
#[derive(Clone, Copy)]
pub struct Until<'a> {
    /// The line that ends each answer. A clean exit does too.
    pub line: &'a str,
    /// Gives the input that a new process answers first, so that its start counts against no other.
    pub warm_up: &'a dyn Fn() -> String,
    /// The time for that answer.
    pub startup: Duration,
}

/// What a runner knows of the program that it last ran with [`Until`].
pub(super) struct Session {
    command: Invocation,
    args: Vec<String>,
    files: Vec<(String, String)>,
    directory: Option<String>,
    environment: Option<BTreeMap<String, String>>,
    memory: u64,
    line: String,
    startup: Duration,
    /// A process that does not outlive its warm-up gains nothing by one.
    skips_warm_up: bool,
    /// The latest warm-ups, as far as they passed a limit.
    failed_warm_ups: Vec<Run>,
}

impl Session {
    fn new(command: &Invocation, input: RunInput, until: Until, limits: Limits) -> Session {
        Session {
            command: command.clone(),
            args: input.args.to_vec(),
            files: input.files.to_vec(),
            directory: input.directory.map(str::to_owned),
            environment: input.environment.cloned(),
            memory: limits.memory,
            line: until.line.to_owned(),
            startup: until.startup,
            skips_warm_up: false,
            failed_warm_ups: Vec::new(),
        }
    }

    /// Whether a new process for this input would be started in just the same way.
    fn fits(&self, command: &Invocation, input: RunInput, until: Until, limits: Limits) -> bool {
        let place = (self.directory.as_deref(), self.environment.as_ref());
        (&self.command, &self.args[..], &self.files[..]) == (command, input.args, input.files)
            && place == (input.directory, input.environment)
            && (self.memory, &*self.line, self.startup)
                == (limits.memory, until.line, until.startup)
    }
}

impl Runner<'_> {
    pub(super) fn run_until(
        &mut self,
        command: &Invocation,
        input: RunInput,
        until: Until,
        limits: Limits,
    ) -> Result<Run, ProcessError> {
        let known = self.session.take().filter(|known| known.fits(command, input, until, limits));
        let answered = if known.is_some() { self.ask(input.stdin, limits)? } else { None };
        let mut session = known.unwrap_or_else(|| Session::new(command, input, until, limits));
        let run = match answered {
            Some(run) => Run { stage: Stage::Reused, ..run },
            None => self.run_in_new_process(&mut session, input, until, limits)?,
        };
        self.session = Some(session);
        if !self.sandbox.reuses_processes {
            self.end_process();
        }
        Ok(run)
    }

    fn run_in_new_process(
        &mut self,
        session: &mut Session,
        input: RunInput,
        until: Until,
        limits: Limits,
    ) -> Result<Run, ProcessError> {
        if let Some(failed) = session.failed_warm_ups.get(MAX_FAILED_WARM_UPS - 1) {
            return Ok(failed.clone());
        }
        if !session.skips_warm_up {
            let first = RunInput { stdin: &(until.warm_up)(), ..input };
            let at_first = Limits { time: until.startup, ..limits };
            let run = self.start(&session.command, first, at_first, until.startup)?;
            if !matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_)) {
                let run = Run { stage: Stage::WarmUp, ..run };
                session.failed_warm_ups.push(run.clone());
                return Ok(run);
            }
            session.failed_warm_ups.clear();
            if let Some(run) = self.ask(input.stdin, limits)? {
                return Ok(run);
            }
            session.skips_warm_up = true;
        }
        self.start(&session.command, input, limits, limits.wall())
    }
}

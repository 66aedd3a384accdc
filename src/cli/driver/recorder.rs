//! `--picture` and `--trace`: the files that record a batch's searches.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::cli::console::{self, Fatal};
use crate::cli::options::SeeingOptions;
use crate::cli::output_file::OutputFile;
use crate::input::Source;
use crate::observe::Observers;
use crate::report::{Answer, Origin, Report};
use crate::search::{Limit, Monitor};
use crate::threads::lock;
use crate::view::picture::{self, Panel};
use crate::view::{Tracer, Trail};

/// Shared with the exit, which commits it however the run ends.
type TraceFile = Arc<Mutex<Option<OutputFile>>>;

pub(super) struct Recorder {
    picture: Option<(PathBuf, picture::Format)>,
    trace: Option<TraceFile>,
    /// The files that no picture may replace.
    protected: Vec<Source>,
}

impl Recorder {
    /// A recorder, if `options` asks for anything. It fails now if a file cannot be written.
    pub(super) fn new(
        options: &SeeingOptions,
        mut protected: Vec<Source>,
    ) -> Result<Option<Self>, Fatal> {
        if options.trace.as_deref() == Some(Path::new("-")) {
            return Err(Fatal::usage(
                "--trace needs the name of a file or a pipe, such as /dev/stderr",
            ));
        }
        let trace =
            options.trace.as_ref().map(|path| OutputFile::create(path, &protected)).transpose()?;
        protected.extend(trace.iter().map(|file| Source::File(file.path.clone())));
        let picture = options.picture.as_ref().map(|path| {
            let format = picture::Format::of(path).ok_or_else(|| {
                Fatal::usage("the name given to --picture must end in .svg, .png or .gif")
            })?;
            OutputFile::create(path, &protected).map(|_| (path.clone(), format))
        });
        let picture = picture.transpose()?;
        let needs_commit = trace.as_ref().is_some_and(OutputFile::needs_commit);
        let trace = trace.map(|file| TraceFile::new(Some(file).into()));
        if let Some(trace) = trace.clone().filter(|_| needs_commit) {
            console::before_exit(move || lock(&trace).take().map_or(Ok(()), OutputFile::commit));
        }
        Ok((picture.is_some() || trace.is_some()).then_some(Self { picture, trace, protected }))
    }

    pub(super) fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    /// Makes `search`, the one called `title` of puzzle `index`, before the observers that the
    /// files need. Its part of the picture goes to `panels`.
    pub(super) fn record<A: Answer>(
        &self,
        index: u64,
        title: &str,
        panels: &mut Vec<Panel>,
        search: impl FnOnce(Observers) -> Report<A>,
    ) -> Result<Report<A>, Fatal> {
        let mut failure = None;
        let mut write =
            |lines: &[u8]| self.write_trace(lines).map_err(|fatal| failure = Some(fatal)).is_ok();
        let mut tracer = self.trace.is_some().then(|| Tracer::begin(&mut write, index, title));
        let mut trail =
            self.picture.as_ref().map(|(_, format)| (Trail::new(format.longest_side()), *format));
        let mut observers = Observers::default();
        tracer.iter_mut().for_each(|tracer| observers.add(tracer));
        trail.iter_mut().for_each(|(trail, _)| observers.add(trail));
        let report = search(observers);
        if let Some(tracer) = tracer {
            tracer.end(report.status.word(), &report.stats);
        }
        panels.extend(trail.map(|(trail, format)| Panel::new(title, &report, trail, format)));
        failure.map_or(Ok(report), Err)
    }

    /// Adds to the trace. A trace that lacks a part is dropped.
    fn write_trace(&self, lines: &[u8]) -> Result<(), Fatal> {
        let Some(trace) = &self.trace else { return Ok(()) };
        let mut trace = lock(trace);
        let written = trace.as_mut().map_or(Ok(()), |file| file.append(|out| out.write_all(lines)));
        written.inspect_err(|_| *trace = None)
    }

    /// Writes one puzzle's picture, if pictures are wanted, and returns its name. A signal
    /// stops an animation.
    pub(super) fn write_picture(
        &self,
        origin: &Origin,
        panels: &[Panel],
        monitor: &Monitor,
    ) -> Result<Option<PathBuf>, Fatal> {
        let Some((path, format)) = &self.picture else { return Ok(None) };
        let path = numbered(path, origin.index);
        let mut file = OutputFile::create(&path, &self.protected)?;
        let label = origin.label.as_deref();
        match file.append(|out| picture::write(label, panels, *format, monitor, out)) {
            Err(_) if monitor.is_interrupted() => return Err(Limit::Interrupt.into()),
            written => written?,
        }
        file.commit().map(|()| Some(path))
    }
}

/// `maze.svg` for the first puzzle, `maze-2.svg` for the second, and so on.
fn numbered(path: &Path, index: u64) -> PathBuf {
    if index == 1 {
        return path.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{index}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

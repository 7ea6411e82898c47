//! Measures the release binary beside bgolly and lifelib, and prints the tables of docs/performance.md.
//!
//! `cargo bench --bench table -- WORD…` keeps the rows whose names hold one of the words. The exit code is 1 if a target is missed.

mod frames;
mod measure;
mod programs;
mod questions;
mod random_rules;
mod rows;

use std::path::Path;
use std::process::{Command, ExitCode};

use measure::{Run, best_of, fastest, in_turns, once};
use programs::{Algorithm, Failure, bgolly, bgolly_population, egalife, egalife_run, field, lifelib};
use questions::{QUESTIONS, Question};
use rows::{Input, LIFE, ROWS, Row};

const AUTO_WITHIN: f64 = 1.5;
const AREA: &str = "Ten times the area";
const THREADS: &str = "All cores";
const RANDOM_RULES: &str = "Random rules with Hensel letters";
const DEMONOID: &str = "Identify the Demonoid";
const SEARCH: &str = "Soup search";
const SEARCH_BESIDE_BASELINE: &str = "Soup search beside the baseline";
const RUNNING: &str = "Frames of a running board";
const WORLDS: &str = "Frames with the Worlds panel";
const TABS: &str = "Frames of a switch of tabs";
const STROKE: &str = "Frames of a stroke";

fn main() -> Result<ExitCode, Failure> {
    // `cargo test --all-targets` runs benchmarks too, without this flag and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted =
        |name: &str| words.is_empty() || words.iter().any(|word| name.to_lowercase().contains(&word.to_lowercase()));
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let mut bench = Bench { folder: folder.path(), missed: false };
    println!(
        "| Work | Generations | Population | egalife | bgolly | Ratio (target) | lifelib | Auto / best engine | MB, egalife / bgolly |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for row in ROWS.iter().filter(|row| is_wanted(row.name)) {
        println!("| {} |", bench.row(row)?.join(" | "));
    }
    println!("\n| Check | Result |\n|---|---|");
    if is_wanted(AREA) {
        println!("| {AREA} | {} |", bench.area()?);
    }
    if is_wanted(THREADS) {
        println!("| {THREADS} | {} |", bench.threads()?);
    }
    if is_wanted(RANDOM_RULES) {
        println!("| {RANDOM_RULES} | {} |", bench.random_rules()?);
    }
    if is_wanted(DEMONOID) {
        println!("| {DEMONOID} | {} |", bench.demonoid()?);
    }
    if is_wanted(SEARCH) {
        println!("| {SEARCH} | {} |", bench.search()?);
    }
    if let Some(baseline) = std::env::var_os("EGALIFE_BASELINE").filter(|_| is_wanted(SEARCH_BESIDE_BASELINE)) {
        println!("| {SEARCH_BESIDE_BASELINE} | {} |", bench.search_beside(baseline.as_ref())?);
    }
    for question in QUESTIONS.iter().filter(|question| is_wanted(question.name)) {
        println!("| {} | {} |", question.name, bench.question(question)?);
    }
    if is_wanted(RUNNING) {
        println!("| {RUNNING} | {} |", bench.running()?);
    }
    if is_wanted(STROKE) {
        println!("| {STROKE} | {} |", bench.stroke()?);
    }
    if is_wanted(WORLDS) {
        println!("| {WORLDS} | {} |", bench.worlds()?);
    }
    if is_wanted(TABS) {
        println!("| {TABS} | {} |", bench.tabs()?);
    }
    Ok(if bench.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Bench<'a> {
    folder: &'a Path,
    missed: bool,
}

impl Bench<'_> {
    fn judged(&mut self, met: bool, text: String) -> String {
        self.missed |= !met;
        if met { text } else { format!("{text} **missed**") }
    }

    fn row(&mut self, row: &Row) -> Result<[String; 9], Failure> {
        let file = row.input.file(self.folder)?;
        let ours = advance(&file, row.generations, row.engine)?;
        let rivals = row.algorithms().into_iter().map(|name| (name, bgolly(&file, row.generations, name, true)));
        let (algorithm, golly) = fastest(rivals).ok_or("bgolly does not run; it comes with Golly")?;
        let population = bgolly_population(&file, row.generations, algorithm).ok_or("bgolly gave no population")?;
        check_population("egalife", &ours, population)?;
        let pair = [egalife_run(&file, row.generations, row.engine), bgolly(&file, row.generations, algorithm, true)];
        let [our_time, its_time] = in_turns(pair).ok_or("a program failed when run again")?;
        let ratio = its_time / our_time;
        let memory = format!("{:.0} / {:.0}", ours.megabytes, golly.megabytes);
        Ok([
            row.name.into(),
            grouped(row.generations),
            grouped(population),
            format!("{our_time:.3} s"),
            format!("{its_time:.2} s {algorithm:?}"),
            self.judged(ratio >= row.target, format!("{ratio:.1} ({})", row.target)),
            self.beside_lifelib(row, &file, &ours, population)?,
            self.beside_best_engine(row, &file, &ours, population)?,
            self.judged(ours.megabytes < 2.0 * golly.megabytes + 50.0, memory),
        ])
    }

    fn beside_lifelib(&mut self, row: &Row, file: &Path, ours: &Run, population: u64) -> Result<String, Failure> {
        let generations = row.generations.to_string();
        let arguments = ["run".as_ref(), file.as_os_str(), generations.as_ref()];
        let Some(run) =
            (row.input.is_macrocell() && row.algorithm.is_none()).then(|| lifelib(self.folder, &arguments)).flatten()
        else {
            return Ok(String::new());
        };
        check_population("lifelib", &run, population)?;
        Ok(self.judged(ours.seconds < run.seconds, format!("{:.2} s", run.seconds)))
    }

    fn beside_best_engine(&mut self, row: &Row, file: &Path, auto: &Run, population: u64) -> Result<String, Failure> {
        if row.engine != "auto" || row.algorithm.is_some() {
            return Ok(String::new());
        }
        let mut engines = ["tiles", "hashlife", "bytes"];
        engines.sort_by_key(|&engine| field(auto, "engine") != engine);
        let rivals = engines.map(|engine| (engine, egalife_run(file, row.generations, engine)));
        let (engine, best) = fastest(rivals).ok_or("no engine runs it alone")?;
        check_population(engine, &best, population)?;
        let pair = ["auto", engine].map(|engine| egalife_run(file, row.generations, engine));
        let ratio = in_turns(pair).map(|[auto, best]| auto / best).ok_or("egalife failed when run again")?;
        Ok(self.judged(ratio <= AUTO_WITHIN, format!("{ratio:.2} {engine}")))
    }

    fn area(&mut self) -> Result<String, Failure> {
        const ABOUT_TEN: f64 = 12.5;
        let soup = |side: u32| advance(&LIFE.with_side(side).file(self.folder)?, 1000, "auto");
        let small = soup(2048)?;
        let large = soup(6476)?;
        let time = large.seconds / small.seconds;
        let memory = large.megabytes / small.megabytes;
        let text = format!("6476x6476 takes {time:.1} times the time and {memory:.1} times the memory of 2048x2048");
        Ok(self.judged(time <= ABOUT_TEN && memory <= ABOUT_TEN, text))
    }

    fn threads(&self) -> Result<String, Failure> {
        let file = LIFE.with_side(4096).file(self.folder)?;
        let mut alone = egalife_run(&file, 4000, "tiles");
        alone.args(["--threads", "1"]);
        let alone = best_of(|| once(&mut alone, f64::INFINITY)).ok_or("egalife failed on one thread")?;
        let ratio = alone.seconds / advance(&file, 4000, "tiles")?.seconds;
        Ok(format!("{ratio:.1} times as fast as `--threads 1` on the 4096x4096 soup, 4,000 generations"))
    }

    fn random_rules(&mut self) -> Result<String, Failure> {
        const GENERATIONS: u64 = 2000;
        const TARGET: f64 = 1.5;
        let mut ratios = Vec::new();
        for rule in random_rules::that_do_not_explode(self.folder)? {
            let file = Input::Soup(LIFE.with_rule(rule)).file(self.folder)?;
            let population = bgolly_population(&file, GENERATIONS, Algorithm::QuickLife);
            check_population(
                rule,
                &advance(&file, GENERATIONS, "auto")?,
                population.ok_or("bgolly gave no population")?,
            )?;
            let pair =
                [egalife_run(&file, GENERATIONS, "auto"), bgolly(&file, GENERATIONS, Algorithm::QuickLife, true)];
            let [ours, its] = in_turns(pair).ok_or("a program failed when run again")?;
            ratios.push((its / ours, rule));
        }
        ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (worst, rule) = ratios[0];
        let median = ratios[ratios.len() / 2].0;
        let text = format!("ratio {worst:.1} ({TARGET}) in the worst of {}, {rule}; median {median:.1}", ratios.len());
        Ok(self.judged(worst >= TARGET, text))
    }

    fn demonoid(&mut self) -> Result<String, Failure> {
        let file = Input::Golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz").file(self.folder)?;
        let mut identify = egalife(&["identify", "--json", "--limit", "3e6"]);
        let run = once(identify.arg(file), f64::INFINITY).ok_or("egalife identify failed")?;
        let text = format!("{} in {:.1} s", field(&run, "summary").as_str().unwrap_or_default(), run.seconds);
        Ok(self.judged(field(&run, "period") == 1 << 21, text))
    }

    /// A soup that fills the window, at the default scale and at scale 1.
    fn running(&mut self) -> Result<String, Failure> {
        const LEAST_RATE: f64 = 59.0;
        let mut results = Vec::new();
        for (scale, board, zoom) in
            [("2", "400x400", "2"), ("2", "torus:1000x600", "1 bracketleft"), ("1", "torus:2000x1200", "1")]
        {
            let arguments = ["--random", "0.375", "--seed", "1", "--board", board, "--scale", scale];
            let frames = frames::measure(self.folder, &arguments, &format!("key {zoom} plus plus Return"), "sleep 4")?;
            let text = format!(
                "{board} at scale {scale}: {:.0} a second, {:.2} of a frame each",
                frames.rate,
                frames.work / frames::FRAME
            );
            results.push(self.judged(frames.rate >= LEAST_RATE, text));
        }
        Ok(results.join("; "))
    }

    /// Short strokes of the largest brush, mirrored eight ways, with the whole soup in view and running between them.
    fn stroke(&mut self) -> Result<String, Failure> {
        let step = |index: i32| format!("mousemove {} {} sleep 0.02 ", 1000 + 3 * index, 300 + index % 10 * 20);
        let stroke = |first: i32| {
            format!(
                "{} mousedown 1 {} mouseup 1 sleep 0.2 ",
                step(first),
                (first..first + 10).map(step).collect::<String>()
            )
        };
        let arguments = ["--random", "0.375", "--seed", "1", "--board", "4096x4096"];
        let act: String = (0..100).step_by(10).map(stroke).collect();
        let frames = frames::measure(self.folder, &arguments, "key f k alt+4 m plus plus Return", &act)?;
        let text =
            format!("on screen within {:.1} ms, {:.2} of a frame", frames.latency, frames.latency / frames::FRAME);
        Ok(self.judged(frames.latency <= frames::FRAME, text))
    }

    fn question(&mut self, question: &Question) -> Result<String, Failure> {
        let [fastest, _, median, _, slowest] = question.times(self.folder)?;
        let text = format!("{median:.2} s ({} s); five runs from {fastest:.2} to {slowest:.2} s", question.target);
        Ok(self.judged(median <= question.target, text))
    }

    /// A mirrored scribble that grows in Bloom at 60 generations a second, with all the previews following strokes.
    fn worlds(&mut self) -> Result<String, Failure> {
        const LEAST_RATE: f64 = 59.0;
        let scribble = "key m mousemove 1010 500 mousedown 1 mousemove 1100 380 mousemove 1020 300 mouseup 1";
        let prepare = format!("{scribble} key F7 alt+n plus");
        let running = frames::measure(self.folder, &[], &prepare, "sleep 4")?;
        let step = |index: i32| format!("mousemove {} {} sleep 0.02 ", 300 + 3 * index, 300 + index % 10 * 20);
        let strokes = format!("{} mousedown 1 {} mouseup 1", step(0), (0..100).map(step).collect::<String>());
        let drawing = frames::measure(self.folder, &[], &prepare, &strokes)?;
        let text =
            format!("{:.0} frames a second, and a stroke on screen within {:.1} ms", running.rate, drawing.latency);
        Ok(self.judged(running.rate >= LEAST_RATE && drawing.latency <= frames::FRAME, text))
    }

    /// Switching between a small tab and a 4096x4096 soup that is all in view.
    fn tabs(&mut self) -> Result<String, Failure> {
        let arguments = ["--random", "0.375", "--seed", "1", "--board", "4096x4096"];
        let frames =
            frames::measure(self.folder, &arguments, "key f ctrl+shift+n", &"key ctrl+Tab sleep 0.2 ".repeat(20))?;
        Ok(self.judged(frames.latency <= frames::FRAME, format!("on screen within {:.1} ms", frames.latency)))
    }

    /// Beside another build of egalife, whose census must be the same.
    fn search_beside(&mut self, baseline: &Path) -> Result<String, Failure> {
        const ARGUMENTS: [&str; 6] = ["search", "--soups", "10000", "--threads", "1", "--json"];
        const TARGET: f64 = 1.3;
        let mut pair = [egalife(&ARGUMENTS), Command::new(baseline)];
        pair[1].args(ARGUMENTS);
        let [ours, its] = pair.each_mut().map(|search| once(search, f64::INFINITY).map(|run| field(&run, "census")));
        if ours != its {
            return Err("the baseline has another census, or does not run".into());
        }
        let [our_time, its_time] = in_turns(pair).ok_or("a search failed when run again")?;
        let ratio = its_time / our_time;
        Ok(self
            .judged(ratio >= TARGET, format!("{our_time:.2} s against {its_time:.2} s; ratio {ratio:.2} ({TARGET})")))
    }

    fn search(&mut self) -> Result<String, Failure> {
        const SOUPS: u32 = 5000;
        const RIVAL_SOUPS: u32 = 1000;
        const TARGET: f64 = 5.0;
        let mut search = egalife(&["search", "--soups", &SOUPS.to_string(), "--threads", "1", "--json"]);
        let ours =
            f64::from(SOUPS) / best_of(|| once(&mut search, f64::INFINITY)).ok_or("egalife search failed")?.seconds;
        let text = format!("{} soups a second on one thread, with the census", grouped(ours as u64));
        let Some(rival) = lifelib(self.folder, &["soups".as_ref(), RIVAL_SOUPS.to_string().as_ref()]) else {
            return Ok(text);
        };
        let rival = f64::from(RIVAL_SOUPS) / rival.seconds;
        let ratio = ours / rival;
        Ok(self
            .judged(ratio >= TARGET, format!("{text}; lifelib only advances {rival:.0}; ratio {ratio:.1} ({TARGET})")))
    }
}

fn advance(file: &Path, generations: u64, engine: &str) -> Result<Run, Failure> {
    let mut command = egalife_run(file, generations, engine);
    best_of(|| once(&mut command, f64::INFINITY)).ok_or_else(|| format!("egalife failed on {}", file.display()))
}

fn check_population(program: &str, run: &Run, expected: u64) -> Result<(), Failure> {
    let found = field(run, "population");
    if found == expected {
        Ok(())
    } else {
        Err(format!("{program} ends with {found} cells, and bgolly with {expected}"))
    }
}

fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

//! Runs a story from one beat to the next, within a budget of steps.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use bladeink::story::Story;
use bladeink::story::error::StoryError;
use bladeink::value_type::ValueType;

use super::program::{CHECK_SUM, GREATEST_ITEM, LEAST_ITEM, NTH_ITEM, Program, TAKE_ANSWER};
use super::values::{added_function, argument, from_ink, to_ink, unpadded};
use crate::narrative::script::guard::caught;
use crate::narrative::script::{Beat, Budget, Command, Metadata, ScriptValue, check_length};
use crate::narrative::{DialogueChoice, DialogueLine};

/// A story that is slow to speak has its size checked after this many steps, and whenever they double.
const FIRST_CHECK: usize = 512;
/// What a call to the game counts as, in steps.
const STEPS_IN_A_CALL: usize = 20;
const MOST_STATE: usize = 1 << 20;

/// What the story's functions share with the engine.
#[derive(Default)]
struct Exchange {
    question: RefCell<Option<(String, Vec<ScriptValue>)>>,
    answer: RefCell<Option<ValueType>>,
}

pub(super) struct Engine {
    story: Story,
    exchange: Rc<Exchange>,
    /// The externals that the game answers. Others that ask are commands.
    functions: Vec<String>,
    /// Each global, and whether it was declared as a whole number.
    globals: Vec<(String, bool)>,
    follow_ups: VecDeque<Command>,
    /// What went wrong after the line that is showing.
    failure: Option<String>,
    /// Where the story last was.
    pub path: String,
    pub budget: Budget,
}

impl Engine {
    pub fn new(program: &Program, seed: u32, is_function: impl Fn(&str) -> bool) -> Result<Self, String> {
        let asking =
            Vec::from_iter(program.externals().filter(|name| is_function(name) || !program.has_fallback(name)));
        let functions = asking.iter().filter(|name| is_function(name)).map(|&name| name.to_owned()).collect();
        let exchange = Rc::<Exchange>::default();
        let story = guarded(|| {
            // The story adds to its seed, which must not overflow.
            let mut story = Story::new_with_seed(&program.json_asking(&asking), (seed >> 2) as i32)?;
            story.set_allow_external_function_fallbacks(true);
            connect(&mut story, &exchange, &asking)?;
            Ok(story)
        })?;
        let is_whole = |name: &str| matches!(story.get_variable(name), Some(ValueType::Int(_)));
        let globals = story.get_global_variables().into_iter().map(|name| (name.clone(), is_whole(&name))).collect();
        let (follow_ups, failure, path, budget) = Default::default();
        Ok(Self { story, exchange, functions, globals, follow_ups, failure, path, budget })
    }

    pub fn next(&mut self) -> Result<Beat, String> {
        self.run(&mut Vec::new())
    }

    /// The tags of the first line, and of any empty ones before it. If the story fails sooner, those it had reached.
    pub fn opening_tags(mut self) -> Vec<String> {
        const MOST_CALLS: usize = 100;
        let mut tags = Vec::new();
        for _ in 0..MOST_CALLS {
            match self.run(&mut tags) {
                Ok(Beat::Command(_) | Beat::Call { .. }) => self.answer(Some(ScriptValue::Number(0.0))),
                Ok(Beat::Line(line)) if line.text.is_empty() => {}
                Ok(_) => return tags,
                Err(_) => break,
            }
        }
        tags.extend(self.tags_of_unfinished_line().unwrap_or_default());
        tags
    }

    /// The story only tells these in its saved state.
    fn tags_of_unfinished_line(&self) -> Option<Vec<String>> {
        let state: serde_json::Value = serde_json::from_str(&guarded(|| self.story.save_state()).ok()?).ok()?;
        let output = state["flows"]["DEFAULT_FLOW"]["outputStream"].as_array()?;
        let tags = output.windows(2).filter(|pair| pair[0] == "#");
        tags.map(|pair| pair[1].as_str()?.strip_prefix('^').map(unpadded)).collect()
    }

    fn run(&mut self, all_tags: &mut Vec<String>) -> Result<Beat, String> {
        let mut steps = 0_usize;
        loop {
            if let Some(follow_up) = self.follow_ups.pop_front() {
                return Ok(Beat::Command(follow_up));
            }
            if let Some(cause) = self.failure.take() {
                return Err(cause);
            }
            if !self.story.can_continue() && !self.story.is_async_continue_active() {
                return Ok(self.choices());
            }
            if let Err(cause) = self.step() {
                // A knot that lacks its `-> END` still says its last line.
                let last = cause.contains("ran out of content").then(|| self.line(all_tags).ok()).flatten().flatten();
                self.failure = last.is_some().then(|| cause.clone());
                return last.map(Beat::Line).ok_or(cause);
            }
            steps += 1;
            if let Some((name, arguments)) = self.exchange.question.take() {
                self.budget.spend(STEPS_IN_A_CALL)?;
                return Ok(match self.functions.contains(&name) {
                    true => Beat::Call { name, arguments },
                    false => {
                        let arguments = arguments.iter().map(ScriptValue::to_string).collect();
                        Beat::Command(Command { name, arguments })
                    }
                });
            }
            if self.story.is_async_continue_active() {
                let is_due = steps >= FIRST_CHECK && steps.is_power_of_two();
                if is_due && guarded(|| self.story.save_state())?.len() > MOST_STATE {
                    return Err("the story grew past 1 MiB and said nothing, so it seems to recurse for ever".into());
                }
            } else if let Some(line) = self.line(all_tags)? {
                return Ok(Beat::Line(line));
            }
        }
    }

    fn step(&mut self) -> Result<(), String> {
        if let Some(path) = self.story.get_current_path() {
            self.path = path;
        }
        self.budget.spend(1)?;
        guarded(|| self.story.continue_async(1.0))
    }

    /// `None` if it has nothing to show.
    fn line(&mut self, all_tags: &mut Vec<String>) -> Result<Option<DialogueLine>, String> {
        let text = unpadded(guarded(|| self.story.get_current_text())?.trim());
        check_length(&text)?;
        let mut tags = Vec::from_iter(guarded(|| self.story.get_current_tags())?.iter().map(|tag| unpadded(tag)));
        all_tags.extend_from_slice(&tags);
        let follow_ups = tags.iter().filter_map(|tag| tag_value(tag, "then"));
        self.follow_ups.extend(follow_ups.filter_map(|words| Command::parse(&format!("then {words}"))));
        tags.retain(|tag| tag_value(tag, "then").is_none() && !Metadata::is_one(tag));
        let name = tags.iter().find_map(|tag| tag_value(tag, "speaker")).map(str::to_owned);
        Ok((!text.is_empty() || !tags.is_empty()).then(|| DialogueLine { name, tags, ..DialogueLine::new(text) }))
    }

    fn choices(&self) -> Beat {
        let choices = Vec::from_iter(self.story.get_current_choice_infos().into_iter().map(|choice| DialogueChoice {
            tags: choice.tags.iter().map(|tag| unpadded(tag)).collect(),
            ..DialogueChoice::new(unpadded(&choice.text))
        }));
        if choices.is_empty() { Beat::End } else { Beat::Choices(choices) }
    }

    pub fn offered(&self) -> Vec<String> {
        self.story.get_current_choice_infos().into_iter().map(|choice| choice.text).collect()
    }

    pub fn choose(&mut self, index: usize) -> Result<(), String> {
        guarded(|| self.story.choose_choice_index(index))
    }

    pub fn answer(&mut self, result: Option<ScriptValue>) {
        self.exchange.answer.replace(result.map(|value| to_ink(&value, true)));
    }

    pub fn variables(&self) -> Vec<(String, ScriptValue)> {
        let value = |name: &str| from_ink(&self.story.get_variable(name)?);
        self.globals.iter().filter_map(|(name, _)| Some((name.clone(), value(name)?))).collect()
    }

    pub fn set(&mut self, name: &str, value: &ScriptValue) {
        if let Some(&(_, is_whole)) = self.globals.iter().find(|(global, _)| global == name) {
            // Only a name that is not declared can fail.
            _ = self.story.set_variable(name, &to_ink(value, is_whole));
        }
    }
}

fn tag_value<'a>(tag: &'a str, key: &str) -> Option<&'a str> {
    let (written, value) = tag.split_once(':')?;
    written.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn connect(story: &mut Story, exchange: &Rc<Exchange>, asking: &[&str]) -> Result<(), StoryError> {
    // The story asks the time after each step, so with this clock it runs one step at a time.
    let seconds = Cell::new(0);
    story.set_time_source(move || Duration::from_secs(seconds.replace(seconds.get() + 1)));
    for name in asking {
        let exchange = Rc::clone(exchange);
        let ask = move |name: &str, arguments: &[ValueType]| {
            exchange.question.replace(Some((name.to_owned(), arguments.iter().map(argument).collect())));
            exchange.answer.take();
            Ok(None)
        };
        story.bind_external_function(name, ask, false)?;
    }
    let exchange = Rc::clone(exchange);
    story.bind_external_function(TAKE_ANSWER, move |_, _| Ok(exchange.answer.take()), true)?;
    [CHECK_SUM, LEAST_ITEM, GREATEST_ITEM, NTH_ITEM]
        .into_iter()
        .try_for_each(|name| story.bind_external_function(name, added_function, true))
}

fn guarded<T>(work: impl FnOnce() -> Result<T, StoryError>) -> Result<T, String> {
    caught(work)?.map_err(|error| match error {
        StoryError::ExternalFunctionFailed { error, .. } => error.to_string(),
        StoryError::InvalidStoryState(cause) | StoryError::BadJson(cause) | StoryError::BadArgument(cause) => {
            cause.rsplit("RUNTIME ERROR: ").next().unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    })
}

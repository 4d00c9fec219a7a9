//! Why input was refused, and where, in the player's language.

use crate::text::{Language, Phrase};
use std::fmt;

/// The most faults listed for one file. One more, [`Cause::More`], says that there are others.
pub const MAX_FAULTS: usize = 100;
const ECHO_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Such as `levels[2].recipes[0][1]`, counting from 0. Empty for the input as a whole.
    pub path: String,
    pub cause: Cause,
}

/// Every `found` has been through [`echo`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Empty,
    TooLarge {
        limit: usize,
    },
    NotText {
        line: usize,
    },
    Syntax {
        line: usize,
        column: usize,
        syntax: Syntax,
    },
    NewerFormat {
        found: u32,
    },
    Missing,
    Expected {
        shape: Shape,
        found: String,
    },
    OutOfRange {
        found: String,
        min: u32,
        max: u32,
    },
    TooFew {
        found: usize,
        min: usize,
    },
    TooMany {
        found: usize,
        max: usize,
    },
    TooLong {
        found: usize,
        max: usize,
    },
    ControlCharacter,
    Unknown {
        kind: Kind,
        found: String,
        nearest: &'static str,
    },
    Repeated {
        kind: Kind,
        found: String,
    },
    /// A recipe, twist or tap names a food that is not among the level's ingredients.
    NotInLevel {
        food: &'static str,
    },
    /// The spoiled tile is one too many.
    TooManyTiles {
        max: usize,
    },
    UnknownPack {
        found: String,
    },
    UnknownLevel {
        pack: String,
        level: u32,
    },
    /// The rules hold this pack's levels, so a replay cannot bring its own.
    KitchenRefused {
        pack: String,
    },
    UpgradesRefused {
        pack: String,
    },
    RushNeedsClock,
    TimeRunsBack {
        found: u32,
        before: u32,
    },
    Unrecognised,
    CutShort,
    Altered,
    TextFollows,
    NewerCode,
    IsAPack,
    IsAReplay,
    IsASave,
    More,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Field,
    Ingredient,
    Dish,
    Upgrade,
    Input,
    Perk,
    LevelId,
    Language,
}

const KINDS: [Phrase; 8] = [
    Phrase("field", "el campo"),
    Phrase("ingredient", "el ingrediente"),
    Phrase("dish", "el plato"),
    Phrase("upgrade", "la mejora"),
    Phrase("input", "la acción"),
    Phrase("perk", "la ventaja"),
    Phrase("level id", "el id de nivel"),
    Phrase("language", "el idioma"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Object,
    List,
    Text,
    Number,
    Flag,
    Tap,
    LanguageCode,
    Clock,
}

const SHAPES: [Phrase; 8] = [
    Phrase("an object in { }", "un objeto entre { }"),
    Phrase("a list in [ ]", "una lista entre [ ]"),
    Phrase("a text in quotes", "un texto entre comillas"),
    Phrase("a number without quotes", "un número sin comillas"),
    Phrase("true or false", "true o false"),
    Phrase("[time, ingredient]", "[tiempo, ingrediente]"),
    Phrase(
        "a language code such as en or es",
        "un código de idioma como en o es",
    ),
    Phrase("0, 100, or 150 to 1000", "0, 100, o de 150 a 1000"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    EndsEarly,
    TrailingComma,
    TextFollows,
    TooDeep,
    Unexpected(char),
}

/// A piece of input, cut short and safe to show.
pub fn echo(input: &str) -> String {
    let mut shown = String::new();
    for (count, letter) in input.chars().enumerate() {
        match letter {
            _ if count == ECHO_CHARS => return shown + "…",
            // Controls, and the characters that hide or reorder their neighbours.
            '\0'..='\x1F'
            | '\x7F'..='\u{A0}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}'
            | '\u{FEFF}' => shown.extend(letter.escape_unicode()),
            _ => shown.push(letter),
        }
    }
    shown
}

/// `phrase` with each `{}` replaced by the next value.
fn fill(phrase: Phrase, language: Language, values: &[&dyn fmt::Display]) -> String {
    let mut values = values.iter();
    let mut text = String::new();
    for piece in phrase.get(language).split("{}") {
        text += piece;
        if let Some(value) = values.next() {
            text += &value.to_string();
        }
    }
    text
}

/// What a list holds, by the last field of its path.
#[rustfmt::skip]
fn items(path: &str, count: usize) -> Phrase {
    let [one, many] = match path.rsplit('.').next().unwrap_or_default() {
        "levels" => [Phrase("level", "nivel"), Phrase("levels", "niveles")],
        "ingredients" => [Phrase("ingredient", "ingrediente"), Phrase("ingredients", "ingredientes")],
        "recipes" => [Phrase("recipe", "receta"), Phrase("recipes", "recetas")],
        "taps" => [Phrase("tap", "toque"), Phrase("taps", "toques")],
        "name" | "note" | "languages" => [Phrase("language", "idioma"), Phrase("languages", "idiomas")],
        // `layers`, or a recipe that is written as a bare list.
        _ => [Phrase("layer", "capa"), Phrase("layers", "capas")],
    };
    if count == 1 { one } else { many }
}

impl Cause {
    #[rustfmt::skip]
    fn describe(&self, path: &str, language: Language) -> String {
        let say = |en, es, values: &[&dyn fmt::Display]| fill(Phrase(en, es), language, values);
        let word = |kind: &Kind| KINDS[*kind as usize].get(language);
        let newer = Phrase("a newer ChefDash may be needed", "puede que haga falta un ChefDash más reciente").get(language);
        match self {
            Self::Empty => say("it is empty", "está vacío", &[]),
            Self::TooLarge { limit } if limit % (1 << 20) == 0 => say("too large: the limit is {} MiB", "demasiado grande: el límite es {} MiB", &[&(limit >> 20)]),
            Self::TooLarge { limit } => say("too large: the limit is {} bytes", "demasiado grande: el límite es {} bytes", &[limit]),
            Self::NotText { line } => say("line {} is not UTF-8 or UTF-16 text; save the file as UTF-8", "la línea {} no es texto UTF-8 ni UTF-16; guarda el archivo como UTF-8", &[line]),
            Self::Syntax { line, column, syntax } => {
                let what = match syntax {
                    Syntax::EndsEarly => say("it is cut short", "está cortado", &[]),
                    Syntax::TrailingComma => say("a comma before the closing bracket", "una coma antes del cierre", &[]),
                    Syntax::TextFollows => say("more text after its end", "hay más texto tras el final", &[]),
                    Syntax::TooDeep => say("nested too deeply", "demasiado anidado", &[]),
                    Syntax::Unexpected('/') => say("it cannot have comments", "no admite comentarios", &[]),
                    Syntax::Unexpected(letter) => say("unexpected `{}`; check the commas, brackets and quotes", "no se esperaba `{}`; revisa las comas, los corchetes y las comillas", &[&echo(letter.encode_utf8(&mut [0; 4]))]),
                };
                say("line {}, column {}: not valid JSON: {}", "línea {}, columna {}: JSON no válido: {}", &[line, column, &what])
            }
            Self::NewerFormat { found } => say("unknown format {}; {}", "no se conoce el formato {}; {}", &[found, &newer]),
            Self::Missing => say("missing", "falta", &[]),
            Self::Expected { shape, found } => say("expected {}, found {}", "se esperaba {}, no {}", &[&SHAPES[*shape as usize].get(language), found]),
            Self::OutOfRange { found, min, max } => say("must be a whole number from {} to {}, not {}", "debe ser un número entero de {} a {}, no {}", &[min, max, found]),
            Self::TooFew { found, min } => say("has {} {} and needs at least {}", "tiene {} {} y necesita al menos {}", &[found, &items(path, *found).get(language), min]),
            Self::TooMany { found, max } => say("has {} {} and the limit is {}", "tiene {} {} y el límite es {}", &[found, &items(path, *found).get(language), max]),
            Self::TooLong { found, max } => say("has {} characters and the limit is {}", "tiene {} caracteres y el límite es {}", &[found, max]),
            Self::ControlCharacter => say("has a line break, tab or other control character", "tiene un salto de línea, un tabulador u otro carácter de control", &[]),
            Self::Unknown { kind, found, nearest } => {
                let unknown = say("unknown {} \"{}\" (the nearest is \"{}\")", "no se conoce {} \"{}\" (lo más parecido es \"{}\")", &[&word(kind), found, nearest]);
                match kind {
                    Kind::Field | Kind::Input | Kind::Perk => unknown + "; " + newer,
                    _ => unknown,
                }
            }
            Self::Repeated { kind, found } => say("repeated {} {}", "se repite {} {}", &[&word(kind), found]),
            Self::NotInLevel { food } => say("\"{}\" is not among the level's ingredients", "\"{}\" no está entre los ingredientes del nivel", &[food]),
            Self::TooManyTiles { max } => say("the spoiled tile needs a place, and the grid has only {}; remove an ingredient", "la ficha estropeada necesita sitio y solo caben {}; quita un ingrediente", &[max]),
            Self::UnknownPack { found } => say("unknown pack \"{}\", and no \"kitchen\" holds its level", "no se conoce el paquete \"{}\", y falta \"kitchen\" con su nivel", &[found]),
            Self::UnknownLevel { pack, level } => say("unknown level {} in \"{}\"", "no se conoce el nivel {} en \"{}\"", &[level, pack]),
            Self::KitchenRefused { pack } => say("the levels of \"{}\" cannot be replaced", "los niveles de \"{}\" no se pueden sustituir", &[pack]),
            Self::UpgradesRefused { pack } => say("\"{}\" is played without upgrades", "\"{}\" se juega sin mejoras", &[pack]),
            Self::RushNeedsClock => say("Rush cannot be played with no clock", "Hora Punta no se puede jugar sin reloj", &[]),
            Self::TimeRunsBack { found, before } => say("time decreases, from {} to {}", "el tiempo retrocede, de {} a {}", &[before, found]),
            Self::Unrecognised => say("not a ChefDash link, nor the JSON of a replay or pack", "no es un enlace de ChefDash, ni el JSON de una repetición o un paquete", &[]),
            Self::CutShort => say("the code is cut short; copy all of it", "el código está cortado; cópialo entero", &[]),
            Self::Altered => say("the code is damaged or altered; copy it again", "el código está dañado o alterado; cópialo de nuevo", &[]),
            Self::TextFollows => say("the code has extra characters; copy it again, once", "al código le sobran caracteres; cópialo de nuevo, una vez", &[]),
            Self::NewerCode => say("unknown kind of code; {}", "no se conoce este tipo de código; {}", &[&newer]),
            Self::IsAPack => say("this is a level pack, not a replay", "esto es un paquete de niveles, no una repetición", &[]),
            Self::IsAReplay => say("this is a replay, not a level pack", "esto es una repetición, no un paquete de niveles", &[]),
            Self::IsASave => say("this is a save; import it in the game's settings", "esto es una partida guardada; impórtala en los ajustes del juego", &[]),
            Self::More => say("there are more faults; fix these first", "hay más fallos; corrige antes estos", &[]),
        }
    }
}

impl Fault {
    pub(crate) fn at(path: &str, cause: Cause) -> Self {
        Self {
            path: path.into(),
            cause,
        }
    }

    /// The place, in a pack's list, of the level that this fault is in.
    pub fn level_index(&self) -> Option<usize> {
        self.path
            .strip_prefix("levels[")?
            .split(']')
            .next()?
            .parse()
            .ok()
    }

    /// The cause alone, for where the place is plain to see.
    pub fn why(&self, language: Language) -> String {
        self.cause.describe(&self.path, language)
    }

    /// One line: the place, then the cause.
    pub fn describe(&self, language: Language) -> String {
        let cause = self.why(language);
        if self.path.is_empty() {
            cause
        } else {
            self.path.clone() + ": " + &cause
        }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self::at("", cause)
    }
}

impl From<Fault> for Vec<Fault> {
    fn from(fault: Fault) -> Self {
        vec![fault]
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.describe(Language::En))
    }
}

impl std::error::Error for Fault {}

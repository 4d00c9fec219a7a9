//! Recognises a header, such as `Term, Definition`, in the game's languages.

const NUMBERS: &str = "#|no|no.|nr|nr.|n°|nº|number|nummer|número|numéro|番号|序号";
const ANSWERS: &str = "answer|answers|antwort|lösung|respuesta|réponse|resposta|答え|答案";
/// These can also head a list that has only one column.
const WORDS: &str = "word|words|spelling|spellings|term|terms|vocabulary|wort|wörter|begriff|palabra|palabras|término|mot|mots|terme|palavra|palavras|termo|単語|用語|词语|单词";
const OTHERS: &str = "clue|clues|question|questions|prompt|hint|definition|definitions|meaning|translation|front|back|\
    hinweis|frage|bedeutung|übersetzung|vorderseite|rückseite|pista|pregunta|definición|significado|traducción|\
    indice|définition|traduction|recto|verso|pergunta|definição|tradução|ヒント|問題|意味|定義|提示|问题|释义|意思|\
    english|german|spanish|french|portuguese|japanese|chinese|italian|arabic|latin|\
    englisch|deutsch|spanisch|französisch|inglés|español|anglais|français|inglês|português|英語|日本語|英文|中文";

fn is_among(headings: &str, cell: &str) -> bool {
    let cell = cell.trim_end_matches(':').to_lowercase();
    headings.split('|').any(|heading| heading == cell)
}

pub(crate) fn is_header(cells: &[String]) -> bool {
    let is_heading = |cell: &&String| {
        [NUMBERS, ANSWERS, WORDS, OTHERS]
            .iter()
            .any(|headings| is_among(headings, cell))
    };
    match Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty()))[..] {
        [] => false,
        // In small letters, "word" is more likely the first word to spell.
        [only] => {
            !only.starts_with(char::is_lowercase)
                && (is_among(WORDS, only) || is_among(ANSWERS, only))
        }
        ref several => several.iter().all(is_heading),
    }
}

pub(crate) fn is_of_numbers(cell: &str) -> bool {
    is_among(NUMBERS, cell)
}

pub(crate) fn is_of_answers(cell: &str) -> bool {
    is_among(ANSWERS, cell)
}

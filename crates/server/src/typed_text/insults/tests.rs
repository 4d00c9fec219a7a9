use super::*;
use std::collections::BTreeMap;
use std::process::Command;

#[track_caller]
fn assert_all(texts: &str, are_insults: bool) {
    let wrong = Vec::from_iter(entries(texts).filter(|text| has_insult(text) != are_insults));
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn common_insults_are_found_in_every_language() {
    let samples = BTreeMap::from([
        (
            "de",
            "Arschloch, Du Hurensohn, Wichser, Fotze, Schlampe, Scheisse, Fick dich, Vollidiot",
        ),
        (
            "en",
            "Fuck you, asshole, Tom is an idiot, Bitch, shit, Cunt, Motherfucker, heil hitler",
        ),
        (
            "es",
            "Hijo de puta, Gilipollas, cabron, Pendejo, Mierda, Maricón, Coño, Eres idiota",
        ),
        (
            "fr",
            "Connard, Salope, encule, Fils de pute, Ta gueule, Nique ta mère, Merde, Gros con",
        ),
        (
            "ja",
            "バカ, ﾊﾞｶ, バカ太郎, 田中死ね, クソ野郎, アホ, キチガイ, ちんこ, 先生のばか, ブス",
        ),
        (
            "pt",
            "Filho da puta, Caralho, Vai tomar no cu, Otario, Babaca, Foda-se, Viado, Merda",
        ),
        (
            "zh",
            "傻逼, 你是傻B, 操你妈, 他妈的, 王八蛋, 老师是白痴, 草泥马, 贱人, 去死吧, 腦殘",
        ),
    ]);
    for insults in samples.values() {
        assert_all(insults, true);
    }
}

#[test]
fn the_usual_disguises_do_not_hide_an_insult() {
    assert_all(
        "ＳＨＩＴ, sh1t, a$$hole, s h i t, S.H.I.T, shiiiit, asssss, sh\u{200b}it, shít, idiot99,
         BigIdiot, xX_idiot_Xx, idi\u{43e}t, sh1t!, hijodeputa, 傻 逼, 傻*逼",
        true,
    );
}

#[test]
fn every_entry_of_the_table_is_found() {
    assert_all(&INSULTS.join(",").replace('*', ""), true);
}

#[test]
fn names_and_foods_that_resemble_an_insult_are_allowed() {
    assert_all(
        "Rafa G, Sachin K, Fagner, Weniger Salz, Ana L, Scunthorpe, Yamashita, Nazir, Hancock,
         Dick, Kike, Niger, Cassandra, Class 455, Shiitake, Puttanesca, Cono de helado, Cocktail,
         Putenbrust, Salat mit Pute, Barsch, Fromage râpé, Chili con carne, Livraison en retard,
         Computadora, Salopette, バカンス, シネマ, パチンコ, たべてばかり, やきそば, 曹操, 妈妈的菜",
        false,
    );
}

#[test]
fn a_code_is_read_with_its_digits_as_letters() {
    for code in [
        "FVCK7",
        "X5H1T",
        "A55ZZ",
        "PVTA9",
        "KKK22",
        "QN4Z1",
        "XXSE-XQQQ",
        "S1VTQ",
    ] {
        assert!(code_spells_insult(code), "{code}");
    }
    assert!(!code_spells_insult("H7MQ2"));
}

/// Prints the given names and surnames that Faker has for each of the game's languages.
const LIST_NAMES: &str = r#"
    import { allLocales } from "@faker-js/faker";
    const locales = { de: ["de"], en: ["en"], es: ["es", "es_MX"], fr: ["fr"], ja: ["ja"], pt: ["pt_BR", "pt_PT"], zh: ["zh_CN"] };
    const namesIn = (locale) => ["first_name", "last_name"].flatMap((kind) => Object.values(allLocales[locale].person[kind]).flat());
    const lists = Object.entries(locales).map(([language, all]) => [language, [...new Set(all.flatMap(namesIn))]]);
    console.log(JSON.stringify(Object.fromEntries(lists)));
"#;

#[test]
#[ignore = "needs Node and the checks' packages; ./check runs it"]
fn under_one_in_a_thousand_real_names_is_refused() {
    let listed = Command::new("node")
        .args(["--input-type=module", "--eval", LIST_NAMES])
        .output()
        .unwrap();
    assert!(listed.status.success(), "{listed:?}");
    let lists: BTreeMap<String, Vec<String>> = serde_json::from_slice(&listed.stdout).unwrap();
    assert_eq!(lists.len(), INSULTS.len());
    for (language, names) in lists {
        let with_initials = names.iter().zip(('A'..='Z').cycle());
        let tried = Vec::from_iter(with_initials.flat_map(|(name, initial)| {
            [
                name.clone(),
                format!("{name} {initial}"),
                format!("{initial}. {name}"),
            ]
        }));
        let refused = Vec::from_iter(tried.iter().filter(|name| has_insult(name)));
        println!(
            "{language}: {} names, {} tries, refused {refused:?}",
            names.len(),
            tried.len()
        );
        assert!(names.len() > 400 && refused.len() * 1000 < tried.len());
    }
}

//! The customers: their names, and what they say.

use crate::words::Say;
use chefdash_rules::pantry::Dish;
use chefdash_rules::regulars;
use chefdash_rules::round::Round;
use chefdash_rules::text::Phrase;

#[derive(Clone, Copy)]
pub enum Mood {
    Wait,
    Cheer,
    Wince,
}

impl Mood {
    pub fn id(self) -> &'static str {
        ["wait", "cheer", "wince"][self as usize]
    }
}

pub struct Guest {
    pub id: &'static str,
    pub name: &'static str,
    /// One for each [`Mood`].
    lines: [Phrase; 3],
}

impl Guest {
    pub fn line(&self, mood: Mood) -> &'static str {
        self.lines[mood as usize].t()
    }
}

pub fn at_counter(round: &Round) -> &'static Guest {
    match round.level().twists.boss {
        Some(_) => boss(round.level().dish),
        None => &REGULARS[regulars::guest(round.options().seed, round.order().number)],
    }
}

/// The diner has no boss of its own, so its hungriest regular stands in.
pub fn boss(dish: Dish) -> &'static Guest {
    BOSSES
        .iter()
        .find(|boss| boss.id.ends_with(dish.id()))
        .unwrap_or(&REGULARS[1])
}

/// In the order of [`regulars::REGULARS`].
#[rustfmt::skip]
pub static REGULARS: [Guest; 12] = [
    Guest { id: "rosa", name: "Rosa", lines: [
        Phrase("Like I used to make, dear.", "Como las mías, cariño."),
        Phrase("Better than mine! Shh.", "¡Mejor que la mía! Chist."),
        Phrase("Oh, my heart…", "Ay, mi corazón…"),
    ] },
    Guest { id: "duke", name: "Duke", lines: [
        Phrase("Engine’s running, chef.", "Tengo el motor en marcha."),
        Phrase("Worth the detour!", "¡Valió el desvío!"),
        Phrase("Wrong turn, pal.", "Salida equivocada, colega."),
    ] },
    Guest { id: "mika", name: "Mika", lines: [
        Phrase("Make it quick, yeah?", "Rapidito, ¿va?"),
        Phrase("Stuck the landing!", "¡Truco clavado!"),
        Phrase("Total wipeout.", "Menudo porrazo."),
    ] },
    Guest { id: "otto", name: "Prof. Otto", lines: [
        Phrase("Order is everything.", "El orden lo es todo."),
        Phrase("Eureka!", "¡Eureka!"),
        Phrase("A failed experiment.", "Experimento fallido."),
    ] },
    Guest { id: "priya", name: "Priya", lines: [
        Phrase("Five-minute break. Go!", "Cinco minutos libres. ¡Ya!"),
        Phrase("Just what I prescribed!", "¡Justo lo que receté!"),
        Phrase("That needs stitches.", "Eso necesita puntos."),
    ] },
    Guest { id: "benny", name: "Benny", lines: [
        Phrase("Is it ready? Is it? Is it?", "¿Ya está? ¿Ya? ¿Ya?"),
        Phrase("Best day EVER!", "¡El MEJOR día!"),
        Phrase("Ewww!", "¡Puaj!"),
    ] },
    Guest { id: "zara", name: "Zara", lines: [
        Phrase("Anything but tube food.", "Lo que sea menos puré."),
        Phrase("Out of this world!", "¡De otro planeta!"),
        Phrase("Abort launch!", "¡Aborten el despegue!"),
    ] },
    Guest { id: "gus", name: "Captain Gus", lines: [
        Phrase("Anything but fish.", "Todo menos pescado."),
        Phrase("A fine catch!", "¡Buena pesca!"),
        Phrase("Lunch overboard!", "¡Comida al agua!"),
    ] },
    Guest { id: "lola", name: "Lola", lines: [
        Phrase("Turn it up, chef!", "¡Dale volumen, chef!"),
        Phrase("Encore! Encore!", "¡Otra! ¡Otra!"),
        Phrase("Way out of tune.", "Qué desafine."),
    ] },
    Guest { id: "kwame", name: "Kwame", lines: [
        Phrase("Keep the tempo, friend.", "No pierdas el compás."),
        Phrase("Now that swings!", "¡Eso tiene swing!"),
        Phrase("Ooh, a blue note.", "Uf, nota falsa."),
    ] },
    Guest { id: "pixel", name: "Pixel", lines: [
        Phrase("Requesting one lunch.", "Solicito un almuerzo."),
        Phrase("Joy at 100%.", "Alegría al 100%."),
        Phrase("Does not compute.", "No computa."),
    ] },
    Guest { id: "biscuit", name: "Biscuit", lines: [
        Phrase("Woof. (Please.)", "Guau. (Por favor.)"),
        Phrase("Awoooo!", "¡Auuuu!"),
        Phrase("Whimper…", "Snif…"),
    ] },
];

#[rustfmt::skip]
static BOSSES: [Guest; 5] = [
    Guest { id: "boss-tacos", name: "El Fuego", lines: [
        Phrase("Step into my ring!", "¡Sube a mi ring!"),
        Phrase("What a hold!", "¡Qué llave!"),
        Phrase("Weak! Again!", "¡Flojo! ¡Otra vez!"),
    ] },
    Guest { id: "boss-sushi", name: "Big Taro", lines: [
        Phrase("I have only begun.", "Apenas he empezado."),
        Phrase("A worthy bout!", "¡Digno combate!"),
        Phrase("Out of the ring!", "¡Fuera del círculo!"),
    ] },
    Guest { id: "boss-pizza", name: "La Contessa", lines: [
        Phrase("Astonish me, darling.", "Asómbrame, tesoro."),
        Phrase("Bravissimo!", "¡Bravísimo!"),
        Phrase("A tragedy!", "¡Qué tragedia!"),
    ] },
    Guest { id: "boss-pancakes", name: "Big Maple", lines: [
        Phrase("Stack it like timber.", "Apílalas como troncos."),
        Phrase("Worth waking up for!", "¡Valió despertar!"),
        Phrase("Grrr. Timber!", "Grrr. ¡Árbol va!"),
    ] },
    Guest { id: "boss-icecream", name: "Frostbite", lines: [
        Phrase("Colder. Taller. More.", "Más frío. Más alto. Más."),
        Phrase("My heart melts!", "¡Me derrito!"),
        Phrase("Avalanche!", "¡Avalancha!"),
    ] },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faces_are_in_the_order_of_the_loyalty_cards() {
        assert_eq!(
            REGULARS.each_ref().map(|guest| guest.id),
            regulars::REGULARS
        );
    }
}

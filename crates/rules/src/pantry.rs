//! Every dish and every food that the game can draw.

use crate::text::Phrase;

/// What a restaurant serves. It picks the art, the music and the topping that drops by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dish {
    #[default]
    Burger,
    Tacos,
    Sushi,
    Pizza,
    Pancakes,
    IceCream,
}

const DISHES: [(&str, Phrase); 6] = [
    ("burger", Phrase("Burger", "Hamburguesa")),
    ("tacos", Phrase("Taco", "Taco")),
    ("sushi", Phrase("Sushi", "Sushi")),
    ("pizza", Phrase("Pizza", "Pizza")),
    ("pancakes", Phrase("Pancakes", "Tortitas")),
    ("icecream", Phrase("Ice Cream", "Helado")),
];

impl Dish {
    pub const ALL: [Self; 6] = [
        Self::Burger,
        Self::Tacos,
        Self::Sushi,
        Self::Pizza,
        Self::Pancakes,
        Self::IceCream,
    ];

    pub fn id(self) -> &'static str {
        DISHES[self as usize].0
    }

    pub fn name(self) -> Phrase {
        DISHES[self as usize].1
    }

    /// The dish's own foods, its base first.
    pub fn foods(self) -> impl Iterator<Item = &'static Food> {
        PANTRY.iter().filter(move |food| food.dish == self)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Food {
    pub id: &'static str,
    pub dish: Dish,
    pub name: Phrase,
}

impl Food {
    pub fn find(id: &str) -> Option<&'static Self> {
        PANTRY.iter().find(|food| food.id == id)
    }

    /// Its place in [`PANTRY`].
    pub fn number(&self) -> usize {
        PANTRY
            .iter()
            .position(|food| food.id == self.id)
            .unwrap_or_default()
    }
}

const fn food(dish: Dish, id: &'static str, en: &'static str, es: &'static str) -> Food {
    Food {
        id,
        dish,
        name: Phrase(en, es),
    }
}

/// Links name a food by its place here, so new foods go at the end.
pub static PANTRY: [Food; 48] = [
    food(Dish::Burger, "bun", "Bun", "Pan"),
    food(Dish::Burger, "patty", "Patty", "Carne"),
    food(Dish::Burger, "cheese", "Cheese", "Queso"),
    food(Dish::Burger, "lettuce", "Lettuce", "Lechuga"),
    food(Dish::Burger, "tomato", "Tomato", "Tomate"),
    food(Dish::Burger, "bacon", "Bacon", "Tocino"),
    food(Dish::Burger, "onion", "Onion", "Cebolla"),
    food(Dish::Burger, "mushroom", "Mushroom", "Champiñón"),
    food(Dish::Tacos, "tortilla", "Tortilla", "Tortilla"),
    food(Dish::Tacos, "beef", "Beef", "Res"),
    food(Dish::Tacos, "chicken", "Chicken", "Pollo"),
    food(Dish::Tacos, "beans", "Beans", "Frijoles"),
    food(Dish::Tacos, "salsa", "Salsa", "Salsa"),
    food(Dish::Tacos, "avocado", "Avocado", "Aguacate"),
    food(Dish::Tacos, "corn", "Corn", "Maíz"),
    food(Dish::Tacos, "chili", "Chili", "Chile"),
    food(Dish::Sushi, "rice", "Rice", "Arroz"),
    food(Dish::Sushi, "nori", "Nori", "Nori"),
    food(Dish::Sushi, "salmon", "Salmon", "Salmón"),
    food(Dish::Sushi, "tuna", "Tuna", "Atún"),
    food(Dish::Sushi, "shrimp", "Shrimp", "Camarón"),
    food(Dish::Sushi, "egg", "Egg", "Huevo"),
    food(Dish::Sushi, "cucumber", "Cucumber", "Pepino"),
    food(Dish::Sushi, "roe", "Roe", "Huevas"),
    food(Dish::Pizza, "dough", "Dough", "Masa"),
    food(Dish::Pizza, "passata", "Passata", "Passata"),
    food(Dish::Pizza, "mozzarella", "Mozzarella", "Mozzarella"),
    food(Dish::Pizza, "pepperoni", "Pepperoni", "Pepperoni"),
    food(Dish::Pizza, "olive", "Olive", "Aceituna"),
    food(Dish::Pizza, "basil", "Basil", "Albahaca"),
    food(Dish::Pizza, "pepper", "Pepper", "Pimiento"),
    food(Dish::Pizza, "pineapple", "Pineapple", "Piña"),
    food(Dish::Pancakes, "pancake", "Pancake", "Tortita"),
    food(Dish::Pancakes, "butter", "Butter", "Mantequilla"),
    food(Dish::Pancakes, "syrup", "Syrup", "Sirope"),
    food(Dish::Pancakes, "blueberry", "Blueberry", "Arándano"),
    food(Dish::Pancakes, "banana", "Banana", "Plátano"),
    food(Dish::Pancakes, "strawberry", "Strawberry", "Fresa"),
    food(Dish::Pancakes, "cream", "Cream", "Crema"),
    food(Dish::Pancakes, "waffle", "Waffle", "Gofre"),
    food(Dish::IceCream, "cone", "Cone", "Cono"),
    food(Dish::IceCream, "vanilla", "Vanilla", "Vainilla"),
    food(Dish::IceCream, "chocolate", "Chocolate", "Chocolate"),
    food(Dish::IceCream, "mint", "Mint", "Menta"),
    food(Dish::IceCream, "mango", "Mango", "Mango"),
    food(Dish::IceCream, "wafer", "Wafer", "Barquillo"),
    food(Dish::IceCream, "sprinkles", "Sprinkles", "Chispas"),
    food(Dish::IceCream, "fudge", "Fudge", "Caramelo"),
];

//! Every dish and every food that the game can draw.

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
    Noodles,
}

impl Dish {
    pub const ALL: [Self; 7] = [
        Self::Burger,
        Self::Tacos,
        Self::Sushi,
        Self::Pizza,
        Self::Pancakes,
        Self::IceCream,
        Self::Noodles,
    ];

    pub fn id(self) -> &'static str {
        [
            "burger", "tacos", "sushi", "pizza", "pancakes", "icecream", "noodles",
        ][self as usize]
    }

    /// The foods of this dish, starting with its base.
    pub fn foods(self) -> impl Iterator<Item = &'static Food> {
        PANTRY.iter().filter(move |food| food.dish == self)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Food {
    pub id: &'static str,
    pub dish: Dish,
}

impl Food {
    pub fn find(id: &str) -> Option<&'static Self> {
        PANTRY.iter().find(|food| food.id == id)
    }

    /// The food's index in [`PANTRY`].
    pub fn number(&self) -> usize {
        PANTRY
            .iter()
            .position(|food| food.id == self.id)
            .unwrap_or_default()
    }
}

const fn food(dish: Dish, id: &'static str) -> Food {
    Food { id, dish }
}

/// Links name a food by its index in this table, so new foods must go at the end.
pub static PANTRY: [Food; 56] = [
    food(Dish::Burger, "bun"),
    food(Dish::Burger, "patty"),
    food(Dish::Burger, "cheese"),
    food(Dish::Burger, "lettuce"),
    food(Dish::Burger, "tomato"),
    food(Dish::Burger, "bacon"),
    food(Dish::Burger, "onion"),
    food(Dish::Burger, "mushroom"),
    food(Dish::Tacos, "tortilla"),
    food(Dish::Tacos, "beef"),
    food(Dish::Tacos, "chicken"),
    food(Dish::Tacos, "beans"),
    food(Dish::Tacos, "salsa"),
    food(Dish::Tacos, "avocado"),
    food(Dish::Tacos, "corn"),
    food(Dish::Tacos, "chili"),
    food(Dish::Sushi, "rice"),
    food(Dish::Sushi, "nori"),
    food(Dish::Sushi, "salmon"),
    food(Dish::Sushi, "tuna"),
    food(Dish::Sushi, "shrimp"),
    food(Dish::Sushi, "egg"),
    food(Dish::Sushi, "cucumber"),
    food(Dish::Sushi, "roe"),
    food(Dish::Pizza, "dough"),
    food(Dish::Pizza, "passata"),
    food(Dish::Pizza, "mozzarella"),
    food(Dish::Pizza, "pepperoni"),
    food(Dish::Pizza, "olive"),
    food(Dish::Pizza, "basil"),
    food(Dish::Pizza, "pepper"),
    food(Dish::Pizza, "pineapple"),
    food(Dish::Pancakes, "pancake"),
    food(Dish::Pancakes, "butter"),
    food(Dish::Pancakes, "syrup"),
    food(Dish::Pancakes, "blueberry"),
    food(Dish::Pancakes, "banana"),
    food(Dish::Pancakes, "strawberry"),
    food(Dish::Pancakes, "cream"),
    food(Dish::Pancakes, "waffle"),
    food(Dish::IceCream, "cone"),
    food(Dish::IceCream, "vanilla"),
    food(Dish::IceCream, "chocolate"),
    food(Dish::IceCream, "mint"),
    food(Dish::IceCream, "mango"),
    food(Dish::IceCream, "wafer"),
    food(Dish::IceCream, "sprinkles"),
    food(Dish::IceCream, "fudge"),
    food(Dish::Noodles, "broth"),
    food(Dish::Noodles, "noodles"),
    food(Dish::Noodles, "pork"),
    food(Dish::Noodles, "bokchoy"),
    food(Dish::Noodles, "dumpling"),
    food(Dish::Noodles, "fishcake"),
    food(Dish::Noodles, "tofu"),
    food(Dish::Noodles, "scallion"),
];

//! The rules of ChefDash.

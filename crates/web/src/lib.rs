//! ChefDash in the browser.
